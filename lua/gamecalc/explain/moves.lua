--- What a fit does to each parameter.
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local moves = {}

---@class gamecalc.Move
---@field name string
---@field before number in the files
---@field after number
---@field change number
---@field override? number
---@field moved boolean by the search
---@field reason? string
---@field edge? "bottom"|"top" of its range, if the search has taken it there

local function edge_of(model, parameter, value, rises)
  local next_value = model:setting(parameter.number, value, rises and 1 or -1)
  return next_value == value and (rises and "top" or "bottom") or nil
end

--- One for every parameter.
---@param fit gamecalc.Fit
---@return gamecalc.Move[]
function moves.of(fit)
  local details = getmetatable(fit) ---@type gamecalc.FitDetails
  return tables.map(details.parameters, function(parameter)
    local name, before = parameter.name, parameter.value
    local today, after = details.today[name], (fit.values or fit.closest)[name]
    local move = { name = name, before = before, after = after, moved = after ~= today }
    move.change, move.override = format.change(before, after), today ~= before and today or nil
    move.reason = fit.reasons and fit.reasons[name]
      or move.override and not move.moved and "override"
      or nil
    move.edge = move.moved and edge_of(details.compiled.model, parameter, after, after > today)
      or nil
    return move
  end)
end

---@param fit gamecalc.Fit
---@return integer
function moves.count(fit)
  return #tables.filter(moves.of(fit), function(move)
    return move.moved
  end)
end

--- "2 parameters", or "2 parameters beyond the override".
---@param fit gamecalc.Fit
---@return string
function moves.summary(fit)
  local kept = #tables.filter(moves.of(fit), function(move)
    return move.override and not move.moved
  end)
  local beyond = kept == 0 and "" or kept == 1 and " beyond the override" or " beyond the overrides"
  return format.count(moves.count(fit), "parameter") .. beyond
end

--- Adds the table of changes, and what has to be said of them.
---@param account gamecalc.Account
---@param fit gamecalc.Fit
function moves.add_to(account, fit)
  local all = moves.of(fit)
  local rows, cases = {}, getmetatable(fit).compiled.named_cases
  for _, move in ipairs(all) do
    local reason = move.moved and cases[move.reason] and { scenario = move.reason } or move.reason
    if move.moved or move.override then
      rows[#rows + 1] = { move.name, move.before, move.after, move.change, reason }
    end
    if move.moved and move.override then
      local caveat = "as `only` names it, %s has moved from its override, %s"
      table.insert(account.caveats, caveat:format(move.name, format.number(move.override)))
    end
  end
  local columns =
    { "parameter", "today", fit.values and "value" or "closest", "change", "needed by" }
  account.parts[#account.parts + 1] = rows[1]
    and { kind = "changes", columns = columns, rows = rows, exact = true }
  for _, edge in ipairs { "bottom", "top" } do
    local names = {}
    for _, move in ipairs(all) do
      names[#names + 1] = move.edge == edge and move.name or nil
    end
    account.caveats[#account.caveats + 1] = names[1]
      and { ("at the %s of its range:"):format(edge), names = names }
  end
end

return moves
