--- A recursive-descent parser for every Lua that builds no tree. It records the edits that send
--- each look, call and write through the runtime, and where the literals are. No edit adds a line.
local tables = require "gamecalc.tables"

--- Text goes in before a token: first what closes, and then what opens. `@` stands for the runtime.
---@class gamecalc.Edits
---@field closers table<integer, string> by token
---@field openers table<integer, string>
---@field replacements table<integer, string>
---@field firsts integer[] each literal's first token
---@field lasts integer[] and its last
---@field assigned (string|integer)[] in threes: a name, and the first and last literal given to it

-- stylua: ignore
local PRIORITIES = {
  ["or"] = 1, ["and"] = 2,
  ["<"] = 3, [">"] = 3, ["<="] = 3, [">="] = 3, ["~="] = 3, ["=="] = 3,
  ["|"] = 4, ["~"] = 5, ["&"] = 6, ["<<"] = 7, [">>"] = 7, [".."] = 9,
  ["+"] = 10, ["-"] = 10, ["*"] = 11, ["/"] = 11, ["//"] = 11, ["%"] = 11, ["^"] = 14,
}
local LOGIC, ARITHMETIC, UNARY = PRIORITIES["and"], PRIORITIES["+"], 12
local RIGHT_FIRST = tables.set { "..", "^" }
-- stylua: ignore
local COMPARISONS = {
  ["<"] = " @.less(", [">"] = " @.greater(", ["<="] = " @.at_most(", [">="] = " @.at_least(",
  ["=="] = " @.equal(", ["~="] = " not @.equal(",
}
local CONSTANTS = tables.set { "string", "nil", "true", "false" }
local BLOCK_ENDS = tables.set { "end", "else", "elseif", "until", "eof" }
local DECLARED_GLOBAL = tables.set { "name", "function", "*", "<" }
local GLOBALS = setfenv and "@.globals()" or "_ENV"

--- What an expression may be. Any other result is the token at which its last operand starts, which
--- may be a tuned value.
local LITERAL, PLAIN = -1, 0

---@param tokens gamecalc.Tokens
---@return gamecalc.Edits
return function(tokens)
  local kinds, texts = tokens.kinds, tokens.texts
  local closers, openers, replacements, firsts, lasts, assigned = {}, {}, {}, {}, {}, {}
  local at, literals = 1, 0
  local visible, declared, depth = {}, {}, 0 -- variables by name, in order, and functions around
  local expression, block

  local function open(token, text)
    openers[token] = openers[token] and text .. openers[token] or text
  end

  local function close(token, text)
    closers[token] = closers[token] and closers[token] .. text or text
  end

  --- Around the tokens from `first` to here.
  local function wrap(first, opener, closer)
    open(first, opener)
    close(at, closer)
  end

  local function accept(kind)
    if kinds[at] == kind then
      at = at + 1
      return true
    end
  end

  --- Its scope starts here.
  local function declare(name)
    local variable = { name = name, ready = at, depth = depth, hides = visible[name] }
    visible[name], declared[#declared + 1] = variable, variable
    return variable
  end

  --- A variable that is both captured and assigned lives in a table, so that its writes are trapped
  --- as any others are. Its uses are listed in it, a write as a negative token.
  local function put_in_box(variable)
    local name = variable.name
    for _, token in ipairs(variable) do
      replacements[math.abs(token)] = (token > 0 and name or " @.at[" .. name .. "]") .. "[1]"
    end
    if variable.defined then
      replacements[variable.defined] = name .. " = @.new({}) " .. name .. "[1]"
    else
      close(variable.ready, " do " .. name .. " = @.new({" .. name .. "}) end ")
    end
  end

  local function leave_scope(outer_count)
    for i = #declared, outer_count + 1, -1 do
      local variable = declared[i]
      visible[variable.name], declared[i] = variable.hides, nil
      if variable.captured and variable.written then
        put_in_box(variable)
      end
    end
  end

  local function use_name(token, writes)
    local name = texts[token]
    local variable = visible[name]
    if name == "_ENV" then
      return
    elseif variable and not variable.is_global then
      variable[#variable + 1] = writes and -token or token
      variable.written = variable.written or writes
      variable.captured = variable.captured or variable.depth < depth
    elseif writes then
      open(token, " @.at[" .. GLOBALS .. "].")
    end
  end

  --- Notes that the literals from `first` on are in what a name is given.
  local function note_assignment(name, first)
    if name and first <= literals then
      local count = #assigned
      assigned[count + 1], assigned[count + 2], assigned[count + 3] = name, first, literals
    end
  end

  --- explist: exp {',' exp}
  local function expressions(names)
    local count = 0
    repeat
      local first = literals + 1
      count = count + 1
      expression(0)
      note_assignment(names and names[count], first)
    until not accept ","
  end

  --- Makes an expression that has just been read decide whether it is true.
  local function test(last_operand)
    if last_operand > PLAIN then
      wrap(last_operand, " @.test(", ")")
    end
  end

  --- '[' exp ']', from the bracket. Returns whether the key may be tuned.
  local function key()
    at = at + 1
    local first, result = at, expression(0)
    at = at + 1
    if result == LITERAL then
      literals = literals - 1
      return false
    end
    return result ~= PLAIN or at > first + 2
  end

  --- funcbody: '(' [parlist] ')' block 'end'
  local function body(is_method)
    local outer_count, names = #declared, { is_method and "self" or nil }
    if is_method then
      replacements[at] = kinds[at + 1] == ")" and "(self" or "(self,"
    end
    repeat
      at = at + 1
      names[#names + 1] = kinds[at] == "name" and texts[at] or nil
    until accept ")"
    depth = depth + 1
    for _, name in ipairs(names) do
      declare(name)
    end
    block()
    leave_scope(outer_count)
    depth = depth - 1
    replacements[at], at = "end)", at + 1
  end

  --- field: '[' exp ']' '=' exp | Name '=' exp | exp
  local function field()
    local first, name = at, nil
    if kinds[at] == "[" then
      if key() then
        replacements[first], replacements[at - 1] = "[@.pin(", ")]"
      end
      at = at + 1
    elseif kinds[at] == "name" and kinds[at + 1] == "=" then
      name, at = texts[at], at + 2
    end
    local first_literal = literals + 1
    expression(0)
    note_assignment(name, first_literal)
  end

  --- constructor: '{' [field {sep field} [sep]] '}'
  local function constructor()
    replacements[at], at = " @.new({", at + 1
    while kinds[at] ~= "}" do
      field()
      at = kinds[at] == "}" and at or at + 1
    end
    replacements[at], at = "})", at + 1
  end

  --- args: '(' [explist] ')' | constructor | String
  local function arguments()
    local first = at
    if kinds[at] == "{" then
      constructor()
      wrap(first, "(", ")")
    elseif not accept "string" then
      at = at + 1
      if kinds[at] ~= ")" then
        expressions()
      end
      at = at + 1
    end
  end

  local function is_target(may_be)
    return may_be and (kinds[at] == "=" or kinds[at] == ",")
  end

  --- suffixedexp: (Name | '(' exp ')') {'.' Name | '[' exp ']' | ':' Name args | args}
  local function suffixed(may_be_target)
    local first, result = at, at
    at = at + 1
    if kinds[first] == "name" then
      use_name(first, is_target(may_be_target))
    else
      local inner = expression(0)
      result, at = inner > PLAIN and first or inner, at + 1
    end
    while true do
      local suffix, kind = at, kinds[at]
      if kind == "." or kind == "[" then
        local tuned = kind == "[" and key()
        at = kind == "." and at + 2 or at
        if is_target(may_be_target) then
          open(first, " @.at[")
          close(suffix, "]")
        elseif tuned then
          open(first, " @.get(")
          replacements[suffix], replacements[at - 1] = ",", ")"
        end
      elseif kind == ":" then
        open(first, " @.method(")
        replacements[at], replacements[at + 1], at = ",", '"' .. texts[at + 1] .. '")', at + 2
        arguments()
      elseif kind == "(" or kind == "{" or kind == "string" then
        wrap(first, " @.callee[", "]")
        arguments()
      else
        return result
      end
      result = first
    end
  end

  --- The tokens from `first` to here are one literal, in the place of so many.
  local function fold(first, count)
    literals = literals - count + 1
    firsts[literals], lasts[literals] = first, at - 1
    return LITERAL
  end

  --- simpleexp, or unop subexpr
  local function operand()
    local first, kind = at, kinds[at]
    if kind == "name" or kind == "(" then
      return suffixed(false)
    elseif kind == "{" then
      constructor()
      return PLAIN
    end
    at = at + 1
    if kind == "number" then
      return fold(first, 0)
    elseif CONSTANTS[kind] then
      return PLAIN
    elseif kind == "function" then
      replacements[first] = " @.define(function"
      body(false)
      return PLAIN
    elseif kind == "..." then
      return first
    end
    local result = expression(UNARY)
    if kind == "not" then
      test(result)
      return PLAIN
    elseif kind == "#" then
      replacements[first] = " @.length("
      close(at, ")")
    end
    return kind == "-" and result == LITERAL and fold(first, 1) or first
  end

  --- subexpr: operand {binop subexpr}, where each binop has a priority above the limit
  function expression(limit)
    local first, result = at, operand()
    while (PRIORITIES[kinds[at]] or 0) > limit do
      local operator, kind = at, kinds[at]
      local priority = PRIORITIES[kind]
      if priority <= LOGIC then
        test(result)
      end
      at = at + 1
      local right = expression(RIGHT_FIRST[kind] and priority - 1 or priority)
      if priority <= LOGIC then
        result = math.max(right, PLAIN)
      elseif COMPARISONS[kind] then
        replacements[operator], result = ",", PLAIN
        wrap(first, COMPARISONS[kind], ")")
      elseif priority >= ARITHMETIC and result == LITERAL and right == LITERAL then
        fold(first, 2)
      else
        result = first
      end
    end
    return result
  end

  local function scope()
    local outer_count = #declared
    block()
    leave_scope(outer_count)
  end

  --- 'do' block 'end', with a loop's variables
  local function loop_body(names)
    local outer_count = #declared
    replacements[at], at = (replacements[at] or "do") .. " @.tick() ", at + 1
    for _, name in ipairs(names) do
      declare(name)
    end
    block()
    leave_scope(outer_count)
    at = at + 1
  end

  --- attnamelist: [attrib] Name [attrib] {',' Name [attrib]}
  local function name_list()
    local names = {}
    repeat
      at = kinds[at] == "<" and at + 3 or at
      names[#names + 1], at = texts[at] or nil, at + 1
      if kinds[at] == "<" then
        at = at + 3
      end
    until not accept ","
    return names
  end

  --- Name ['.' Name]... [':' Name] funcbody
  local function function_statement()
    local first = at
    replacements[at - 1], at = "", at + 1
    use_name(first, kinds[at] == "(")
    while kinds[at] ~= "(" do
      at = at + 2
    end
    local is_method = at > first + 1 and kinds[at - 2] == ":"
    if at > first + 1 then
      open(first, " @.at[")
      replacements[at - 2] = "]."
    end
    close(at, " = @.define(function")
    body(is_method)
  end

  local function declaration(is_global)
    if accept "function" then
      local variable, name = declare(texts[at]), texts[at]
      variable.defined, variable.is_global = at, is_global
      replacements[at - 1], replacements[at], at = "", name .. " " .. name, at + 1
      close(at, " = @.define(function")
      return body(false)
    end
    local names = name_list()
    if accept "=" then
      expressions(names)
    end
    for _, name in ipairs(names) do
      declare(name).is_global = is_global
    end
  end

  local function numeric_for(name)
    replacements[at - 3], replacements[at - 2] = "do local _first, _last, _step = @.bounds((", ""
    repeat
      replacements[at - 1] = kinds[at - 1] == "," and "),(" or ""
      expression(0)
    until not accept ","
    replacements[at] = ")) for " .. name .. " = _first, _last, _step do"
    loop_body { name }
    replacements[at - 1] = "end end"
  end

  --- Each is called after its keyword.
  local statements = { ["function"] = function_statement, ["local"] = declaration }

  statements["if"] = function()
    repeat
      test(expression(0))
      at = at + 1
      scope()
    until not accept "elseif"
    if accept "else" then
      scope()
    end
    at = at + 1
  end

  statements["while"] = function()
    test(expression(0))
    loop_body {}
  end

  statements["do"] = function()
    scope()
    at = at + 1
  end

  statements["for"] = function()
    local names = name_list()
    if accept "=" then
      return numeric_for(names[1])
    end
    replacements[at], at = "in @.iterate(", at + 1
    expressions()
    close(at, ")")
    loop_body(names)
  end

  statements["repeat"] = function()
    local outer_count = #declared
    replacements[at - 1] = "repeat @.tick() "
    block()
    at = at + 1
    test(expression(0))
    leave_scope(outer_count)
  end

  statements["return"] = function()
    if not BLOCK_ENDS[kinds[at]] and kinds[at] ~= ";" then
      expressions()
    end
  end

  statements["::"] = function()
    at = at + 2
  end

  --- exprstat: call | suffixedexp {',' suffixedexp} '=' explist
  local function expression_statement()
    local names = {}
    repeat
      suffixed(true)
      names[#names + 1] = kinds[at - 1] == "name" and texts[at - 1]
    until not accept ","
    if accept "=" then
      expressions(names)
    end
  end

  --- block: {stat}
  function block()
    while not BLOCK_ENDS[kinds[at]] do
      local kind = kinds[at]
      if texts[at] == "goto" and kinds[at + 1] == "name" then
        replacements[at], at = " @.tick() goto", at + 2
      elseif texts[at] == "global" and DECLARED_GLOBAL[kinds[at + 1]] then
        replacements[at], at = " @.effect() global", at + 1
        declaration(true)
      elseif kind == "name" or kind == "(" then
        expression_statement()
      else
        at = at + 1
        if statements[kind] then -- `;` and `break` have nothing more
          statements[kind]()
        end
      end
    end
  end

  scope()
  for i = #firsts, literals + 1, -1 do
    firsts[i], lasts[i] = nil, nil
  end
  return {
    closers = closers,
    openers = openers,
    replacements = replacements,
    firsts = firsts,
    lasts = lasts,
    assigned = assigned,
  }
end
