-- Finding and compiling the game's own Lua, in its folder or zip.
local files = require("tumble.host.files")

local modules = {
  ---The path of each module that `require` has found in the game, by name.
  ---@type table<string, string>
  paths = {},
}

---Source only: LuaJIT does not check bytecode, and a damaged file could crash it.
---@param path string
---@param source string
---@return function
local function compile(path, source)
  source = source:gsub("^\239\187\191", ""):gsub("^#[^\n]*", "") -- A byte order mark, and a shebang.
  local chunk, problem = load(source, "@" .. files.describe(path), "t")
  return chunk or error(problem, 0)
end

---@param name string
---@return function|string
local function search(name)
  local stem, tried = name:gsub("%.", "/"), ""
  for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
    local source, problem = files.read(path)
    if source then
      modules.paths[name] = path
      return compile(path, source)
    end
    tried = ("%s\n\t%s: %s"):format(tried, files.describe(path), problem)
  end
  return tried
end

---Lets `require` find the game's modules.
function modules.install()
  if package.loaders[2] ~= search then table.insert(package.loaders, 2, search) end
end

---Runs the game's first file.
---@param path string
function modules.run(path)
  local source, problem = files.read(path)
  compile(path, source or error(files.describe(path) .. ": " .. problem, 0))()
end

return modules
