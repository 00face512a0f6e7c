-- How far some values are from a game's own: each change as a share of its range, summed.
return function(game, values)
  local total = 0
  for _, parameter in ipairs(game.parameters) do
    total = total
      + math.abs(values[parameter.name] - parameter.value) / (parameter.max - parameter.min)
  end
  return total
end
