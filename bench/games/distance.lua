-- How far a fit's values, or its closest, are from the suite's own.
return function(fit)
  local total, parameters = 0, getmetatable(fit).compiled.named_parameters
  for _, change in ipairs(fit.changes) do
    local parameter = parameters[change.name]
    total = total + math.abs(change.after - change.before) / (parameter.max - parameter.min)
  end
  return total
end
