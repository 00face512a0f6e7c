--- The CPU time that a search may take, and its progress reports.
local check = require "gamecalc.check"

local DEFAULT_SECONDS, REPORT_EVERY, LIGHT_STRIDE = 30, 0.1, 16

local TIMEOUT = {}

---@class gamecalc.Clock
---@field seconds number the limit
---@field elapsed fun(): number
---@field tick fun(light?: boolean) stops the search that `run` is running, once time is up
---@field run fun(search: fun()): boolean whether it finished

---@param seconds any
---@param report? fun() called about ten times a second
---@return gamecalc.Clock
return function(seconds, report)
  seconds = seconds == nil and DEFAULT_SECONDS or seconds
  local clock = { seconds = check.number(seconds, "options.seconds", math.huge) }
  local start, reported_at, countdown = os.clock(), 0, 1

  function clock.elapsed()
    return os.clock() - start
  end

  -- Reading the clock costs about as much as a light step, so those share a reading.
  function clock.tick(light)
    countdown = countdown - 1
    if light and countdown > 0 then
      return
    end
    countdown = LIGHT_STRIDE
    local now = clock.elapsed()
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
