-- A page's Lua blocks run as one script, and have to print its `-->` lines and its text blocks.
-- A block that starts with a file's name is saved as that file, and committed to git.
local helpers = require "spec.support.helpers"

local function words(text)
  return (text:gsub("%s+", " "):gsub(" $", ""))
end

local function read_examples(path)
  local files, script, expected = {}, {}, {}
  for language, block in helpers.read(path):gmatch "```(%a+)\n(.-)```" do
    local name = language == "lua" and block:match "^%-%- (%S+%.lua)\n"
    if name then
      files[name] = block
    elseif language == "text" then
      expected[#expected + 1] = block
    elseif language == "lua" then
      script[#script + 1] = block
      for line in block:gmatch "%-%-> ([^\n]*\n)" do
        expected[#expected + 1] = line
      end
    end
  end
  files["page.lua"] = table.concat(script)
  return files, table.concat(expected)
end

describe("the docs", function()
  for path in helpers.shell("grep -l '^```lua' README.md docs/*.md"):gmatch "[^\n]+" do
    it("print what " .. path .. " says", function()
      local files, expected = read_examples(path)
      helpers.with_files(files, function(folder)
        local commit = "cd '%s' && unset LD_PRELOAD && git init -q && git add . && "
          .. "git -c user.name=docs -c user.email= commit -qm docs"
        assert(select(2, helpers.shell(commit:format(folder))))
        local run = ("cd '%s' && %s "):format(folder, helpers.lua)
        assert.equal(words(expected), words((helpers.shell(run .. "page.lua"))))
        if files["balance_spec.lua"] then
          helpers.contains(
            helpers.shell(run .. '"$(command -v busted)" balance_spec.lua'),
            "1 success / 0"
          )
        end
      end)
    end)
  end

  it("show the chart that the product draws", function()
    assert.equal(helpers.read "docs/chart.svg", (helpers.shell(helpers.lua .. " docs/chart.lua")))
  end)
end)

require("gamecalc.busted").verify "examples"
