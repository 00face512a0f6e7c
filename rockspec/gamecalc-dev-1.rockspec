rockspec_format = "3.0"
package = "gamecalc"
version = "dev-1"

-- `luarocks make` builds the checkout that it runs in. `make rock` puts in a version and a URL.
source = { url = "git+file://." }

description = {
  summary = "Check, explain and tune game balance from Lua scenario scripts",
  detailed = [[
    Rhythm-game scoring and a channelled heal under attack, over a C core. Scenario scripts state
    the design intent, busted verifies it, and the tuner finds the nearest numbers that meet it.
  ]],
  license = "MIT",
  labels = { "game", "testing" },
}

dependencies = { "lua >= 5.1, < 5.6" }

build = {
  type = "make",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    LIB_EXTENSION = "$(LIB_EXTENSION)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    INST_LIBDIR = "$(LIBDIR)",
    INST_LUADIR = "$(LUADIR)",
  },
  platforms = {
    mingw32 = { variables = { LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
  copy_directories = { "docs", "examples" },
}

test = { type = "command", script = "spec/rock.lua" }
