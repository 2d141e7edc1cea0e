-- The JSON gives each body its shape and colour. These add the details, by label, with its centre at 0, 0.
local ink = require("view.ink")

local graphics, BLACK = tumble.graphics, ink.BLACK

local GLOW = graphics.gradient({ "#ffb04a70", "#ff803000" }, "radial")
local GRAIN = { stroke = "#0004", lineWidth = 1.5 }

local pieces = {}

---For a head of radius 20.
---@param alarmed boolean
function pieces.face(alarmed)
  local blinking = tumble.timer.time() % 3.1 < 0.1
  graphics.polygon({ -13, -13, -9, -24, -4, -19, 0, -27, 4, -19, 9, -24, 13, -13, 0, -15 }, BLACK)
  for side = -1, 1, 2 do
    graphics.push(0, 0, 0, side, 1)
    graphics.polygon({ 8, -16, 20, -31, 16, -10 }, { fill = ink.GOLD, stroke = BLACK, lineWidth = 2, rounded = true })
    graphics.ellipse(8, -3, 5.5, alarmed and 6.5 or blinking and 1 or 4.5, ink.PAPER)
    graphics.circle(8 - 2 * side, -3, alarmed and 1.6 or 2.4, BLACK)
    graphics.line(2, alarmed and -12 or -5, 14, -10, { stroke = BLACK, lineWidth = 3, rounded = true })
    graphics.pop()
  end
  if alarmed then return graphics.ellipse(0, 11, 5, 5.5, BLACK) end
  graphics.arc(0, 6, 10, 0, math.pi, BLACK)
  graphics.polygon({ -9, 10, -8, 1, -3, 11 }, ink.PAPER)
  graphics.polygon({ 9, 10, 8, 1, 3, 11 }, ink.PAPER)
end

---@type table<string, fun(body: tumble.Body, alarmed: boolean)>
local DETAILS = {}

function DETAILS.oni(body, alarmed)
  graphics.scale((body.circleRadius or 20) / 20)
  pieces.face(alarmed or body.speed > 1)
end

function DETAILS.post()
  graphics.rectangle(-8, 28, 16, 10, BLACK)
  graphics.rectangle(-7, -32, 14, 4, ink.GOLD)
  graphics.line(-3, -24, -3, 24, { stroke = "#fff4", lineWidth = 2 })
end

function DETAILS.beam()
  graphics.line(-36, -2, 12, -2, GRAIN)
  graphics.line(-8, 3, 36, 3, GRAIN)
  graphics.circle(-48, 0, 3, ink.GOLD)
  graphics.circle(48, 0, 3, ink.GOLD)
end

function DETAILS.screen()
  graphics.line(0, -38, 0, 38, GRAIN)
  for y = -23, 23, 15 do
    graphics.line(-12, y, 12, y, GRAIN)
  end
end

function DETAILS.block()
  graphics.line({ -22, 10, -22, -13, 14, -13 }, { stroke = "#fff5", lineWidth = 2.5, rounded = true })
  graphics.line({ 4, 12, 20, 12, 22, 2 }, GRAIN)
end

function DETAILS.roof(body)
  for x = -5, 5 do
    local top = body.data.isPeaked and -26 + 4.4 * math.abs(x) or -11
    graphics.line(8 * x, top, 13 * x, 8, { stroke = "#fff3", lineWidth = 2 })
    graphics.circle(13 * x, 9, 2.5, ink.GOLD)
  end
  if not body.data.isPeaked then return end
  graphics.line(0, -36, 0, -68, { stroke = ink.GOLD, lineWidth = 3, rounded = true })
  for ring = 1, 3 do
    graphics.ellipse(0, -36 - 7 * ring, 9 - 1.6 * ring, 2, ink.GOLD)
  end
end

function DETAILS.lantern()
  graphics.circle(0, 0, 52, { fill = GLOW, blend = "screen" })
  graphics.ellipse(0, 0, 5, 10, "#fff3c4")
  graphics.rectangle(-5, -13, 10, 4, BLACK)
  graphics.rectangle(-5, 9, 10, 4, BLACK)
end

function DETAILS.keg()
  graphics.line(-17, -14, 17, -14, { stroke = BLACK, lineWidth = 3 })
  graphics.line(-17, 14, 17, 14, { stroke = BLACK, lineWidth = 3 })
  ink.text("✸", 0, -1, 25, ink.RED)
end

function DETAILS.stone() graphics.arc(0, 0, 10, 3.4, 4.7, { stroke = "#fff8", lineWidth = 3, rounded = true }) end

function DETAILS.cluster()
  for _ = 1, 3 do
    graphics.rotate(2 * math.pi / 3)
    graphics.circle(0, -6.5, 3.6, ink.PAPER)
  end
end

function DETAILS.firework()
  ink.blossom(0, 0, 11, ink.GOLD)
  graphics.line(0, -16, 5, -24, { stroke = BLACK, lineWidth = 3, rounded = true })
  graphics.circle(6, -26, 3.5 + math.sin(40 * tumble.timer.time()), ink.GOLD)
end

---@param body tumble.Body
---@param alarmed boolean A shot is on its way.
function pieces.decorate(body, alarmed)
  if DETAILS[body.label] then DETAILS[body.label](body, alarmed) end
  if (body.wear or 0) > 0.35 then
    graphics.line({ -7, -7, -1, -3, -3, 2, 3, 1, 7, 7 }, { stroke = BLACK, lineWidth = 2 })
  end
end

---Draws a shot that is not in the world.
---@param shot tumble.Body
---@param x number
---@param y number
function pieces.drawShot(shot, x, y)
  graphics.push(x, y)
  graphics.circle(0, 0, shot.circleRadius or 16, { fill = shot.render.fillStyle, stroke = BLACK, lineWidth = 2.5 })
  pieces.decorate(shot, false)
  graphics.pop()
end

return pieces
