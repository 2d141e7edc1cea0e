-- What both engines draw, and the clock that times them.
local M = dofile("tests/bench/measure.lua")

local WARM_UP, FRAMES = 10, 40
local scene = { things = {}, corners = {} }

for i = 1, os.getenv("CASE") == "start" and 0 or 10000 do
  scene.things[i] = { x = i * 7919 % 7993 / 10, y = i * 6007 % 5987 / 10, angle = i }
end

-- A disc with a soft edge.
function scene.alpha(x, y) return math.max(0, math.min(8 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2), 1)) end

function scene.hexagon(thing)
  local dx, dy = 8 * math.cos(thing.angle), 8 * math.sin(thing.angle)
  for i = 1, 11, 2 do
    scene.corners[i], scene.corners[i + 1] = thing.x + dx, thing.y + dy
    dx, dy = 0.5 * dx - 0.866 * dy, 0.866 * dx + 0.5 * dy
  end
  return scene.corners
end

local frame, began = 0, 0

-- Call it as each frame begins. It prints the result once there is one, and then gives true.
function scene.tick()
  frame = frame + 1
  for _, thing in ipairs(scene.things) do
    thing.angle = thing.angle + 0.01
  end
  if frame == WARM_UP then began = M.now() end
  local result = not scene.things[1] and frame == 2 and M.now()
    or frame == WARM_UP + FRAMES and (M.now() - began) / FRAMES
  if result then print(("%.3f"):format(result)) end
  return result
end

return scene
