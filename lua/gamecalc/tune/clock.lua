--- The CPU time that a search may take, and its progress reports.
local check = require "gamecalc.check"
local now = require "gamecalc.trace.now"

local DEFAULT_SECONDS, REPORT_EVERY = 30, 0.1

local TIMEOUT = {}

---@class gamecalc.Clock
---@field seconds number the limit
---@field elapsed fun(): number
---@field pause fun() stops the search that `run` is running, once time is up
---@field run fun(search: fun()): boolean whether it finished

---@param seconds any
---@param report? fun() called about ten times a second
---@return gamecalc.Clock
return function(seconds, report)
  seconds = seconds == nil and DEFAULT_SECONDS or seconds
  local clock = { seconds = check.up_to(seconds, "options.seconds", math.huge) }
  local start, reported_at = os.clock(), 0

  function clock.elapsed()
    return os.clock() - start
  end

  function clock.pause()
    local time = clock.elapsed()
    if time >= clock.seconds then
      error(TIMEOUT)
    elseif report and time - reported_at >= REPORT_EVERY then
      reported_at = time
      report()
    end
  end

  function clock.run(search)
    local outer = now.pause
    now.pause = clock.pause
    local finished, problem = pcall(search)
    now.pause = outer
    if not finished and problem ~= TIMEOUT then
      error(problem, 0)
    end
    return finished
  end

  return clock
end
