-- The game's side of the loop. The host calls `start`, then `step` sixty times a second and `draw`
-- for each frame.
local input = require("tumble.host.input")
local modules = require("tumble.host.modules")
local native = require("tumble.native")
local view = require("tumble.host.view")

local tumble = native.tumble
local DT = 1 / 60

local game = {}

---@class tumble.Launch
---@field script? string
---@field level? string To view, in place of a script.
---@field args string[]
---@field seed integer
---@field headless boolean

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
  tumble.input = input.api
  view.install()
  math.randomseed(launch.seed)
  tumble.Common.seed(launch.seed)

  native.mouse = setmetatable({}, {
    __index = function(_, key)
      if key == "down" then return input.api.down("mouse:left") end
      if key == "position" then return tumble.Vector.create(tumble.camera.toWorld(input.api.pointer())) end
    end,
  })
  modules.install()
  if launch.level then
    require("tumble.host.viewer")(launch.level)
  else
    modules.run(launch.script)
  end
  call("load")
end

function game.step()
  view.beginStep()
  call("update", DT)
  if not tumble.paused then tumble.engine:update() end
  view.endStep()
end

local function draw()
  if not call("draw") then tumble.graphics.drawWorld() end
end

---@param blend number How far the frame is from the last step to the next.
function game.draw(blend) view.frame(blend, draw) end

return game
