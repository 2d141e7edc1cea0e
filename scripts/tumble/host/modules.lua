-- Finding and compiling the game's own Lua, in its folder or zip.
local files = require("tumble.host.files")

local modules = {}

---Source only: LuaJIT does not check bytecode, and a damaged file could crash it.
---@param path string
---@param source string
---@return function
local function compile(path, source)
  local chunk, problem = load(source, "@" .. files.describe(path), "t")
  return chunk or error(problem, 0)
end

---@param name string
---@return function|string
local function search(name)
  local stem, tried = name:gsub("%.", "/"), ""
  for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
    local source = files.read(path)
    if source then return compile(path, source) end
    tried = tried .. "\n\tno file '" .. files.describe(path) .. "'"
  end
  return tried
end

---Lets `require` find the game's modules, and adds `tumble.mods`.
function modules.install() table.insert(package.loaders, 2, search) end

---Runs the game's first file.
---@param path string
function modules.run(path)
  local source, problem = files.read(path)
  compile(path, source or error(files.describe(path) .. ": " .. problem, 0))()
end

return modules
