-- tumble's side of the drawing benchmark.
local scene = dofile("tests/bench/drawing/scene.lua")
local graphics = tumble.graphics

tumble.window.set({ maxFps = math.huge })
local image = graphics.canvas(16, 16, { filter = os.getenv("FILTER") or "nearest" })
for i = 0, 255 do
  local x, y = i % 16, math.floor(i / 16)
  image:setPixel(x, y, graphics.rgb(255, 153, 51, scene.alpha(x, y)))
end

local cases = {}

function cases.sprites()
  for _, thing in ipairs(scene.things) do
    graphics.image(image, thing.x, thing.y, { angle = thing.angle, anchor = "center" })
  end
end

function cases.polygons()
  for _, thing in ipairs(scene.things) do
    graphics.polygon(scene.hexagon(thing), "#39f")
  end
end

function cases.start() graphics.text("Hello", 10, 10) end

function tumble.draw()
  if scene.tick() then tumble.quit() end
  cases[os.getenv("CASE")]()
end
