-- A column of plaques, for the mouse, keys or a gamepad.
local ink = require("view.ink")
local sounds = require("sounds")

local graphics, input = tumble.graphics, tumble.input

local HALF = 150

---@alias siege.Button { text: string, choose: fun(), focus: fun()?, blossoms: integer? }

---@class siege.Buttons
---@field items siege.Button[]
---@field index integer
---@field x number The middle of the first.
---@field y number
---@field row number From one to the next.
---@field pointerY number
local Buttons = {}
Buttons.__index = Buttons

---@param items siege.Button[]
---@param x number
---@param y number
---@param index? integer
---@return siege.Buttons
function Buttons.create(items, x, y, index)
  local _, pointerY = input.pointer()
  local row = math.min(52, (530 - y) / #items)
  return setmetatable({ items = items, index = index or 1, x = x, y = y, row = row, pointerY = pointerY }, Buttons)
end

function Buttons:update()
  local x, y = input.pointer()
  local under = math.floor((y - self.y) / self.row + 1.5)
  local pointing = math.abs(x - self.x) < HALF and self.items[under]
  local clicked = pointing and input.pressed("pull")

  local index = (clicked or pointing and y ~= self.pointerY) and under or self.index
  if input.repeated("up") then index = (index - 2) % #self.items + 1 end
  if input.repeated("down") then index = index % #self.items + 1 end
  local item = self.items[index]
  if index ~= self.index then
    sounds.tick:play()
    if item.focus then item.focus() end
  end
  self.index, self.pointerY = index, y
  if clicked or input.pressed("fire") then item.choose() end
end

function Buttons:draw()
  local h = 0.4 * self.row
  local plaque = { -HALF, 0, 12 - HALF, -h, HALF - 12, -h, HALF, 0, HALF - 12, h, 12 - HALF, h }
  for i, item in ipairs(self.items) do
    local selected = i == self.index
    local color = selected and ink.PAPER or ink.BLACK
    graphics.push(self.x, self.y + (i - 1) * self.row, 0, selected and 1.04 or 1)
    graphics.polygon(plaque, { fill = selected and ink.RED or ink.PAPER, stroke = ink.BLACK, lineWidth = 2.5 })
    ink.text(item.text, item.blossoms and -36 or 0, 0, 18, color)
    for n = 1, item.blossoms and 3 or 0 do
      ink.blossom(54 + 23 * n, 0, 10, n > item.blossoms and "#0003" or selected and ink.GOLD or ink.PINK)
    end
    graphics.pop()
  end
end

return Buttons
