-- What `luarocks test` runs: the specs, in the Lua that runs this file. Arguments go to busted.
local command = "make --silent specs LUA='%s' LUA_VERSION=%s SPECS='%s'"
local first = 0
while arg[first - 1] do
  first = first - 1
end
local status =
  os.execute(command:format(arg[first], _VERSION:match "%d%.%d", table.concat(arg, " ")))
os.exit((status == true or status == 0) and 0 or 1)
