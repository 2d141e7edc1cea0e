-- The title, and the choice of castle. The one that is chosen stands behind it.
local Battle = require("battle")
local Buttons = require("view.buttons")
local View = require("view.battle")
local castles = require("castles")
local ink = require("view.ink")

local graphics = tumble.graphics

-- The letters of SIEGE, as strokes of the brush.
local STROKES = {
  { 78, 16, 10, -10, -12, 58, 40, 64 },
  { 36, 63, 100, 76, 70, 146, 0, 112 },
  { 116, 6, 118, 50, 114, 90, 110, 132 },
  { 160, 10, 158, 50, 156, 90, 154, 126 },
  { 160, 14, 180, 12, 200, 10, 222, 4 },
  { 160, 66, 176, 64, 194, 62, 212, 59 },
  { 155, 118, 180, 118, 200, 116, 224, 111 },
  { 312, 16, 236, -16, 214, 150, 306, 114 },
  { 282, 72, 296, 70, 310, 68, 326, 66 },
  { 313, 70, 314, 94, 312, 116, 308, 146 },
  { 358, 10, 356, 50, 354, 90, 352, 126 },
  { 358, 14, 378, 12, 398, 10, 420, 4 },
  { 358, 66, 374, 64, 392, 62, 410, 59 },
  { 353, 118, 390, 120, 420, 116, 462, 104 },
}

local logo = graphics.canvas(500, 190, { density = 2 }, function()
  graphics.translate(20, 20)
  for _, stroke in ipairs(STROKES) do
    ink.brush(stroke, 25, "white")
  end
end)

local title = {}

---@param path string
function title:show(path)
  self.view = View.create(Battle.create(path))
  self.view:look(self.view.battle.level.data.views.title, 0)
end

---@param path? string The castle to start on.
function title:enter(path)
  local paths, items = castles.list(), {}
  for i, each in ipairs(paths) do
    items[i] = {
      text = tumble.Level.load(each).data.name,
      blossoms = castles.best(each).blossoms,
      focus = function() self:show(each) end,
      choose = function() tumble.scene.switch("scenes.play", each) end,
    }
  end
  self:show(path or paths[1])
  self.buttons = Buttons.create(items, 262, 300, tumble.Common.indexOf(paths, path or paths[1]))
end

function title:update()
  if tumble.input.pressed("back") then tumble.quit() end
  self.buttons:update()
  self.view:update()
end

function title:draw()
  local color = self.view.theme.text
  self.view:draw(false)
  graphics.image(logo, 26, 44, { tint = ink.RED })
  graphics.image(logo, 22, 40, { tint = color })
  ink.text("Oni have taken the temples. Take them back.", 262, 236, 17, color)
  self.buttons:draw()
  ink.text("Click a castle, or choose with ↑ ↓ and Space", 262, 522, 13, ink.PAPER)
end

return title
