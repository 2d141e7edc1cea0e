-- The game's side of the loop. The host calls `start`, then `step` sixty times a second and `draw`
-- for each frame.
local camera = require("tumble.host.camera")
local host = require("tumble.host.native")
local input = require("tumble.host.input")
local native = require("tumble.native")

local tumble = native.tumble
local DT = 1 / 60

local game = {}

---@class tumble.Launch
---@field root string The game's folder; empty for the working directory.
---@field script? string
---@field level? string To view, in place of a script.
---@field args string[]
---@field seed integer
---@field headless boolean

---Lets `require` find the game's own modules. A folder's name may hold "?" or ";", so it cannot
---simply join `package.path`.
---@param root string
local function searchGameFolder(root)
  table.insert(package.loaders, 2, function(name)
    local stem, tried = (root == "" and "" or root .. "/") .. name:gsub("%.", "/"), ""
    for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
      local file = io.open(path)
      if file then
        file:close()
        return host.compile(path)
      end
      tried = tried .. "\n\tno file '" .. path .. "'"
    end
    return tried
  end)
end

---@param name string
---@param ... any
---@return boolean called
local function call(name, ...)
  local callback = tumble[name]
  if callback == nil then return false end
  if type(callback) ~= "function" then
    error(("tumble.%s must be a function, got a %s"):format(name, type(callback)), 0)
  end
  callback(...)
  return true
end

---@param launch tumble.Launch
function game.start(launch)
  _G.tumble = tumble
  tumble.args, tumble.seed, tumble.headless, tumble.paused = launch.args, launch.seed, launch.headless, false
  tumble.engine = tumble.Engine.create()
  tumble.world = tumble.engine.world
  tumble.input, tumble.camera = input.api, camera.api
  math.randomseed(launch.seed)
  tumble.Common.seed(launch.seed)

  native.mouse = setmetatable({}, {
    __index = function(_, key)
      if key == "down" then return input.api.down("mouse:left") end
      if key == "position" then return tumble.Vector.create(camera.api.toWorld(input.api.pointer())) end
    end,
  })
  searchGameFolder(launch.root)
  if launch.level then
    require("tumble.host.viewer")(launch.level)
  else
    host.compile(launch.script)()
  end
  call("load")
end

function game.step()
  camera.beginStep()
  call("update", DT)
  if not tumble.paused then tumble.engine:update() end
  camera.endStep()
end

---@param blend number How far the frame is from the last step to the next.
function game.draw(blend)
  camera.prepare(blend)
  host.beginFrame(tumble.engine, tumble.paused and 1 or blend)
  if not call("draw") then tumble.graphics.drawWorld() end
end

return game
