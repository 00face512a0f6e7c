--- A fit's changes as Lua source.
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local RESERVED = " and break do else elseif end false for function global goto if in local nil not "
  .. "or repeat return then true until while "

local function key_source(key)
  if type(key) == "number" then
    return "[" .. format.number(key) .. "]"
  elseif key:find "^[A-Za-z_][A-Za-z0-9_]*$" and not RESERVED:find(" " .. key .. " ", 1, true) then
    return key
  end
  return '["' .. format.clean((key:gsub('[\\"]', "\\%0"))) .. '"]'
end

local function value_source(value, indent)
  if type(value) == "number" then
    return format.number(value)
  end
  local lines, inner = { "{" }, indent .. "  "
  for i, key in ipairs(tables.sorted_keys(value)) do
    lines[i + 1] = inner .. key_source(key) .. " = " .. value_source(value[key], inner) .. ","
  end
  return lines[2] and table.concat(lines, "\n") .. "\n" .. indent .. "}" or "{}"
end

local function path_of(parameter)
  local keys = {}
  for step in (parameter.name .. "."):gmatch "(.-)%." do
    keys[#keys + 1] = step:find "^[1-9]%d?%d?%d?%d?%d?$" and tonumber(step) or step
  end
  return parameter.path or keys
end

--- Where `heal` holds a number already, `heal.bonus` stays one dotted key.
local function store(node, keys, value)
  for i = 1, #keys - 1 do
    if type(node[keys[i]]) == "number" then
      node[table.concat(keys, ".", i)] = value
      return
    end
    node[keys[i]] = node[keys[i]] or {}
    node = node[keys[i]]
  end
  node[keys[#keys]] = value
end

---@param parameters gamecalc.Parameter[]
---@param values gamecalc.Values
---@return string
return function(parameters, values)
  local changed, tree = {}, {}
  for _, parameter in ipairs(parameters) do
    changed[parameter.name] = values[parameter.name] ~= parameter.value and parameter or nil
  end
  for _, name in ipairs(tables.sorted_keys(changed)) do
    store(tree, path_of(changed[name]), values[name])
  end
  return "return " .. value_source(tree, "") .. "\n"
end
