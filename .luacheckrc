std = "min"
max_line_length = 100
exclude_files = { "build" }

-- What only some Luas have, each used with a fallback or where its Lua is known.
read_globals = { "jit", "loadstring", "unpack", "setfenv", math = { fields = { "type" } }, table = { fields = { "unpack" } } }

files["**/*_spec.lua"] = { std = "+busted" }
files["spec/faults"] = { std = "lua54" }
files["spec/hosts/love"] = { globals = { "love" } }
files["lua/gamecalc/meta.lua"] = { unused_args = false }
