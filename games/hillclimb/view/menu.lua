-- A column of buttons, for keys, a gamepad or the mouse. A long one scrolls.
local sounds = require("sounds")
local ui = require("view.ui")

local graphics, input = tumble.graphics, tumble.input

local WIDTH, ROW, ROWS = 320, 44, 6

---@class hillclimb.Item
---@field text string
---@field choose fun()
---@field focus? fun()
---@field key? string
---@field hint? string
---@field note? string
---@field medal? integer
---@field switch? boolean

---@class hillclimb.Menu
---@field items hillclimb.Item[]
---@field index integer
---@field scroll integer How many items are out of sight above.
---@field x number
---@field y number
---@field pointerY number
local Menu = {}
Menu.__index = Menu

---@param items hillclimb.Item[]
---@param x number
---@param y number
---@param key? string The item to start on.
---@return hillclimb.Menu
function Menu.create(items, x, y, key)
  local _, pointerY = input.pointer()
  local menu = setmetatable({ items = items, index = 1, scroll = 0, x = x, y = y, pointerY = pointerY }, Menu)
  for index, item in ipairs(items) do
    if key and item.key == key then menu:select(index) end
  end
  return menu
end

---@return hillclimb.Item
function Menu:current() return self.items[self.index] end

---@param index integer Wraps around.
function Menu:select(index)
  index = (index - 1) % #self.items + 1
  if index == self.index then return end
  self.index, self.scroll = index, tumble.Common.clamp(self.scroll, index - ROWS, index - 1)
  sounds.tick:play()
  if self:current().focus then self:current().focus() end
end

function Menu:update()
  local x, y = input.pointer()
  local row = math.ceil((y - self.y) / ROW)
  local pointing = x > self.x and x < self.x + WIDTH and row >= 1 and row <= math.min(ROWS, #self.items)
  local clicked = pointing and input.pressed("mouse:left")
  if clicked or pointing and y ~= self.pointerY then self:select(self.scroll + row) end
  self.pointerY = y

  local _, wheel = input.wheel()
  if input.repeated("previous") or wheel > 0 then self:select(self.index - 1) end
  if input.repeated("next") or wheel < 0 then self:select(self.index + 1) end
  if clicked or input.pressed("choose") then
    sounds.tick:play({ pitch = 1.5 })
    self:current().choose()
  end
end

function Menu:draw()
  for row = 1, math.min(ROWS, #self.items) do
    local item, selected = self.items[self.scroll + row], self.scroll + row == self.index
    graphics.push(self.x, self.y + (row - 0.5) * ROW)
    ui.card(selected and -6 or 0, -19, WIDTH + (selected and 12 or 0), 34, selected and ui.GOLD or ui.PAPER, 11)
    graphics.text(item.text, 14, -14, { size = 19, bold = true, color = ui.INK })
    if item.note then graphics.text(item.note, 278, -11, { size = 15, color = ui.INK, align = "right" }) end
    if item.medal then ui.medal(298, -2, item.medal) end
    if item.switch ~= nil then
      graphics.line(276, -2, 298, -2, { stroke = ui.INK, lineWidth = 22, rounded = true })
      graphics.circle(item.switch and 298 or 276, -2, 8, item.switch and ui.GREEN or "#8d88a8")
    end
    graphics.pop()
  end
  if #self.items > self.scroll + ROWS then ui.text("▼", self.x + WIDTH / 2, self.y + ROWS * ROW + 6, 14, "center") end
end

return Menu
