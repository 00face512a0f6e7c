--- Finds a user's own scenario scripts under a folder.
local lfs = require "lfs"

local function is_rock_tree(folder)
  return lfs.attributes(folder .. "/lib/luarocks", "mode") == "directory"
end

--- Where files have no number, as on Windows, a link is not followed.
local function first_visit(path, attributes, seen)
  if attributes.ino == 0 then
    return lfs.symlinkattributes(path, "mode") ~= "link"
  end
  local identity = attributes.dev .. ":" .. attributes.ino
  local first = not seen[identity]
  seen[identity] = true
  return first
end

local function names_in(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name:sub(1, 1) ~= "." then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

--- Hidden files, hidden folders and installed rocks are left out. Each script is listed once, by a
--- path with no link in it if there is one.
---@param root string
---@return string[]
return function(root)
  local scripts, seen, paths, links = {}, {}, { (root:gsub("(.)[/\\]+$", "%1")) }, {}
  while paths[1] or links[1] do
    local path = table.remove(paths) or table.remove(links, 1)
    local attributes = lfs.attributes(path)
    local is_folder = attributes and attributes.mode == "directory"
    if is_folder and first_visit(path, attributes, seen) then
      for _, name in ipairs(names_in(path)) do
        local child = path .. "/" .. name
        if not is_rock_tree(child) then
          table.insert(lfs.symlinkattributes(child, "mode") == "link" and links or paths, child)
        end
      end
    elseif not is_folder and path:find "_scenario%.lua$" then
      if not attributes or first_visit(path, attributes, seen) then
        scripts[#scripts + 1] = path
      end
    end
  end
  table.sort(scripts)
  return scripts
end
