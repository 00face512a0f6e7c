--- The CPU time that a search may take, and its progress reports.
local check = require "gamecalc.check"

local DEFAULT_SECONDS, REPORT_EVERY, READ_EVERY, STRIDE_MAX = 30, 0.1, 0.002, 64

local TIMEOUT = {}

---@class gamecalc.Clock
---@field seconds number the limit
---@field elapsed fun(): number
---@field tick fun() stops the search that `run` is running, once time is up
---@field run fun(search: fun()): boolean whether it finished

---@param seconds any
---@param report? fun() called about ten times a second
---@return gamecalc.Clock
return function(seconds, report)
  local clock = { seconds = check.number(seconds or DEFAULT_SECONDS, "options.seconds", math.huge) }
  local start, read_at, reported_at = os.clock(), 0, 0
  local stride, countdown = 1, 1

  function clock.elapsed()
    return os.clock() - start
  end

  -- Reading the clock costs as much as a quick judgement, so quick ones share a reading.
  function clock.tick()
    countdown = countdown - 1
    if countdown > 0 then
      return
    end
    local now = clock.elapsed()
    stride = now - read_at < READ_EVERY and math.min(stride * 2, STRIDE_MAX) or 1
    countdown, read_at = stride, now
    if now >= clock.seconds then
      error(TIMEOUT)
    elseif report and now - reported_at >= REPORT_EVERY then
      reported_at = now
      report()
    end
  end

  function clock.run(search)
    local finished, problem = pcall(search)
    if not finished and problem ~= TIMEOUT then
      error(problem, 0)
    end
    return finished
  end

  return clock
end
