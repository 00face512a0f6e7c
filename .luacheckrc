std = "min"
max_line_length = 100
exclude_files = { "build" }

-- What only some Luas have, each used with a fallback or where its Lua is known.
read_globals = { "jit", "loadstring", "setfenv", "unpack", "math.type", "table.unpack",
  "package.loaders", "package.searchers", "rawlen", "debug.getfenv" }

files["**/*_spec.lua"] = { std = "+busted" }
files["lua"] = { not_globals = { "pairs", "next" } } -- see lua/gamecalc/pairs.lua
files["lua/gamecalc/pairs.lua"] = { read_globals = { "pairs", "next" } }
files["bench/games/ashvale"] = { allow_defined_top = true, ignore = { "113", "122", "131", "142", "143" } }
files["spec/faults"] = { std = "lua54" }
files["spec/hosts/love"] = { globals = { "love" } }
files["lua/gamecalc/meta.lua"] = { unused = false, ignore = { "241" } }

-- Their tables keep one row to a line.
files["spec"] = { max_line_length = 140 }
files["bench"] = { max_line_length = 140 }
