-- busted's plain output, then the line "N passed, N failed". Running no test is a failure.
return function(options)
  local busted = require "busted"
  local handler = require "busted.outputHandlers.plainTerminal"(options)
  busted.subscribe({ "exit" }, function()
    local failed = handler.failuresCount + handler.errorsCount
    print(("%d passed, %d failed"):format(handler.successesCount, failed))
    if handler.successesCount + failed == 0 then
      os.exit(1)
    end
    return nil, true
  end)
  return handler
end
