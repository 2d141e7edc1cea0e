-- What the loop needs of the window, the camera and drawing.
local camera = require("tumble.host.camera")
local display = require("tumble.host.display")
local tumble = require("tumble.native").tumble

local view = { beginStep = camera.beginStep, endStep = camera.endStep }

---Adds the modules that are written in Lua to `tumble`.
function view.install() tumble.camera = camera.api end

---@param blend number How far the frame is from the last step to the next.
---@param draw fun() Draws the game.
function view.frame(blend, draw)
  camera.prepare(blend)
  display.beginFrame(tumble.engine, tumble.paused and 1 or blend)
  draw()
end

return view
