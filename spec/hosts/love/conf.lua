function love.conf(settings)
  settings.window = false
  for module in pairs(settings.modules) do
    settings.modules[module] = false
  end
end
