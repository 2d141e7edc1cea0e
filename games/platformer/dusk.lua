-- The evening: its sky, its lights and what drifts in the air.
local graphics, camera, timer = tumble.graphics, tumble.camera, tumble.timer
local dusk = {}

local sky = graphics.gradient({ "#171447", "#3b2a78", "#8f4a94", "#f08a8a", "#ffc58f", "#ffc58f" })
local halo = graphics.gradient({ "#ffb04a70", "#ff7a3320", "#ff7a3300" }, "radial")
local beam = graphics.gradient({ "#fff2b0c0", "#ffd27a40", "#ffd27a00" }, "right")

local stars, random = {}, tumble.Random.create("stars")
for i = 1, 70 do
  stars[i] = { x = random:integer(400), y = random:integer(100) }
end

dusk.dust = graphics.particles({
  shape = "square",
  color = "#e6dcf5",
  size = { 3, 1 },
  life = { 0.2, 0.45 },
  speed = { 0.3, 1 },
  spread = 3,
})
dusk.embers = graphics.particles({
  shape = "square",
  color = { "#ffe66b", "#ff7a33" },
  size = 1,
  speed = { 0.1, 0.4 },
  spread = 1,
})
dusk.glitter = graphics.particles({
  shape = "square",
  color = { "white", "#ffe66b", "#ff7a33" },
  size = { 3, 1 },
  life = { 0.3, 0.7 },
  speed = { 0.5, 2 },
  drag = 0.05,
  gravity = 0.1,
})
local fireflies = graphics.particles({
  x = 1536,
  y = 270,
  area = { 3072, 240 },
  rate = 50,
  life = { 3, 5 },
  speed = { 0.05, 0.2 },
  size = 1.6,
  color = "#d8ff9c",
  opacity = { 0, 1, 0.3, 1, 0 },
})

---A flickering pool of light.
---@param x number
---@param y number
---@param radius number
function dusk.glow(x, y, radius)
  graphics.circle(x, y, radius * (1 + 0.04 * math.sin(timer.time() * 11 + x / 9)), { fill = halo, blend = "add" })
end

---The lighthouse's lamp and its turning beams.
---@param x number
---@param y number
function dusk.beacon(x, y)
  graphics.rectangle(x - 7, y - 7, 14, 15, "#fff2b0")
  dusk.glow(x, y, 80)
  for side = -1, 1, 2 do
    graphics.push(x, y, 0.12 * math.sin(timer.time()), side * (0.8 + 0.2 * math.cos(timer.time() * 2)), 1)
    graphics.polygon({ 6, -5, 340, -36, 340, 36, 6, 5 }, { fill = beam, blend = "add" })
    graphics.pop()
  end
end

---Draws the sky and the world.
---@param drawLights fun() Draws in the world, behind the sea.
function dusk.draw(drawLights)
  graphics.rectangle(0, 0, 400, 225, { fill = sky })
  for i, star in ipairs(stars) do
    local twinkle = 0.7 + 0.3 * math.sin(timer.time() * 2 + i)
    graphics.rectangle(star.x, star.y, 1, 1, { opacity = twinkle * (1 - star.y / 110) })
  end
  dusk.glow(272, 44, 50)
  graphics.circle(272, 44, 15, "#ffeed6")
  graphics.circle(267, 40, 3.5, "#f0d3c0")
  graphics.circle(277, 50, 2.5, "#f0d3c0")

  graphics.drawWorld(tumble.world, { maxLayer = 0 })
  camera.draw(function()
    drawLights()
    for _, emitter in ipairs({ fireflies, dusk.dust, dusk.embers, dusk.glitter }) do
      emitter:draw()
    end
  end)
  graphics.drawWorld(tumble.world, { minLayer = 1 })
end

---Loads the map in place of all that is in the world.
---@return tumble.Composite
function dusk.loadCoast()
  local level = tumble.Level.load("levels/coast.tmj")
  tumble.world:clear():add(level)
  camera.set({ bounds = { min = { 0, 0 }, max = { level.data.width, level.data.height } } })
  return level
end

return dusk
