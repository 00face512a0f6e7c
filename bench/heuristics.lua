-- What each heuristic buys: how often it runs and wins over the first seeds of each game, and how
-- those fits go without it. A fit is lost if it then fails more scenarios, names no conflict, or
-- makes more changes where they are to be few.
local distance = require "bench.games.distance"
local search = require "spec.support.search"

local SEEDS_MAX, SECONDS, SCENARIOS_MAX = 2, 1, 700

local function fit_of(case, without)
  local options = { seconds = SECONDS }
  for key, value in pairs(case.options or {}) do
    options[key] = options[key] or value
  end
  local start = os.clock()
  local fit = search.without(case.suite, options, without)
  return fit, os.clock() - start
end

local function cases_of()
  local cases = {}
  for _, game in ipairs(require "bench.games.list") do
    for seed = 1, math.min(game.seeds, SEEDS_MAX) do
      local case = { suite = game.make(seed), options = game.options }
      if #case.suite:run().results > SCENARIOS_MAX then
        break
      end
      case.fit, case.seconds = fit_of(case)
      cases[#cases + 1] = case.seconds < SECONDS and case or nil
    end
  end
  return cases
end

local function is_lost(fit, case)
  local has_more_changes = (case.options or {}).fewest and #fit.changes > #case.fit.changes
  return fit.status ~= case.fit.status
    or #(fit.failing or {}) > #(case.fit.failing or {})
    or has_more_changes
end

local function line_of(cases, place, name)
  local runs, wins, lost, time, further, kept = 0, 0, 0, 0, 0, 0
  for _, case in ipairs(cases) do
    local counts = getmetatable(case.fit).answer.heuristics[place]
    local fit, seconds = case.fit, case.seconds
    if counts.runs > 0 then
      fit, seconds = fit_of(case, { [name] = true })
    end
    runs, wins, time =
      runs + counts.runs, wins + counts.wins, time + math.log(seconds / case.seconds)
    if is_lost(fit, case) then
      lost = lost + 1
    elseif fit.values and fit.changes[1] then
      further, kept = further + math.log(distance(fit) / distance(case.fit)), kept + 1
    end
  end
  local line = "  %-16s wins %d of %d runs; without it %d lost, time x%.2f, distance x%.3f"
  return line:format(name, wins, runs, lost, math.exp(time / #cases), math.exp(further / kept))
end

local function measure()
  local cases = cases_of()
  local lines = { #cases .. " fits" }
  for place, counts in ipairs(getmetatable(cases[1].fit).answer.heuristics) do
    lines[place + 1] = line_of(cases, place, counts.name)
  end
  return table.concat(lines, "\n")
end

return { { name = "heuristics", measure = measure, on_request = true } }
