local timing = {}

-- The least CPU time of each function over several rounds, taken in turn, and its answer.
function timing.best(...)
  local runs, results, spent = { ... }, {}, 0
  for round = 1, 15 do
    for i, run in ipairs(runs) do
      if round == 1 or spent < 1 or results[i].seconds < 0.05 then
        collectgarbage()
        local start = os.clock()
        local answer = run()
        local seconds = os.clock() - start
        spent = spent + seconds
        results[i] = {
          seconds = math.min(seconds, round > 1 and results[i].seconds or seconds),
          answer = answer,
        }
      end
    end
  end
  return results[1], results[2]
end

function timing.show(seconds)
  for _, unit in ipairs { { 1, "s" }, { 1e-3, "ms" }, { 1e-6, "us" }, { 1e-9, "ns" } } do
    if seconds >= unit[1] * 0.9995 or unit[2] == "ns" then
      return ("%.3g %s"):format(seconds / unit[1], unit[2])
    end
  end
end

return timing
