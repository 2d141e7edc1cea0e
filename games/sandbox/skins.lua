-- Pictures for bodies, by their labels. Each is painted about 0, 0.
local palette = require("palette")
local graphics = tumble.graphics
local circle, ink, chalk = graphics.circle, palette.ink, palette.chalk

---@type table<string, fun()>
local painters = {
  crate = function()
    graphics.rectangle(-22, -22, 44, 44, { fill = palette.orange, radius = 4 })
    graphics.rectangle(-15, -15, 30, 30, "#d9772b")
    graphics.line(-15, 15, 15, -15, { stroke = palette.orange, lineWidth = 7 })
    graphics.rectangle(-21, -21, 42, 42, { stroke = "#ffd6a0", lineWidth = 2, radius = 3 })
  end,
  ball = function()
    circle(0, 0, 24, chalk)
    for i, color in ipairs({ palette.red, palette.yellow, palette.green }) do
      graphics.arc(0, 0, 24, i * math.pi * 2 / 3, (i + 0.6) * math.pi * 2 / 3, color)
    end
    circle(0, 0, 6, chalk)
  end,
  head = function()
    circle(0, 0, 14, palette.yellow)
    circle(-5, -3, 2, ink)
    circle(5, -3, 2, ink)
    graphics.arc(0, 1, 7, 0.4, math.pi - 0.4, { stroke = ink, lineWidth = 2, rounded = true })
  end,
  wheel = function()
    circle(0, 0, 16, { fill = palette.panel, stroke = chalk, lineWidth = 2 })
    circle(0, 0, 9, chalk)
    graphics.line(-6, 0, 6, 0, { stroke = palette.red, lineWidth = 4, rounded = true })
  end,
  balloon = function()
    graphics.polygon({ 0, 23, 5, 31, -5, 31 }, "#f06fb0")
    circle(0, 0, 26, palette.pink)
    graphics.arc(0, 0, 18, 3.5, 4.4, { stroke = "white", lineWidth = 5, rounded = true })
  end,
  bomb = function()
    graphics.line({ 0, -18, 1, -26, 6, -29 }, { stroke = palette.yellow, lineWidth = 3, rounded = true })
    graphics.rectangle(-5, -22, 10, 8, chalk)
    circle(0, 0, 17, { fill = "#141a2e", stroke = chalk, lineWidth = 2 })
    graphics.arc(0, 0, 11, 3.5, 4.4, { stroke = palette.red, lineWidth = 4, rounded = true })
  end,
}

local SIZES = { crate = 46, ball = 50, head = 30, wheel = 36, balloon = 64, bomb = 64 }
for label, paint in pairs(painters) do
  graphics.canvas(SIZES[label], SIZES[label], { name = label, density = 2 }, function(size)
    graphics.translate(size / 2, size / 2)
    paint()
  end)
end

local skins = {}

---Gives the bodies their pictures, and draws what is fixed as a blueprint would.
---@param composite tumble.Composite
---@return tumble.Composite
function skins.dress(composite)
  for _, body in ipairs(composite:allBodies()) do
    if painters[body.label] then body.render.sprite = { texture = body.label } end
    if body.isStatic then
      body.render.fillStyle, body.render.strokeStyle, body.render.lineWidth = palette.slate, chalk, 2
    end
  end
  return composite
end

return skins
