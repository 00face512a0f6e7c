-- Prints the seconds and the answer of one job, done by the peer.
local job = require("bench.jobs")[tonumber(arg[1])]
local result = require("bench.timing").best(job.prepare(require "bench.plain"))
print(("%.17g %.17g"):format(result.seconds, result.answer))
