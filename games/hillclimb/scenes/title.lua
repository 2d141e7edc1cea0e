-- The title: a menu of courses and mods, in front of the autopilot driving the chosen course.
local Menu = require("view.menu")
local Race = require("race")
local View = require("view.race")
local autopilot = require("autopilot")
local courses = require("courses")
local ui = require("view.ui")

local graphics, scene = tumble.graphics, tumble.scene

local title = {}

---@param path string
function title:demonstrate(path)
  self.path, self.race = path, Race.create(path)
  self.view = View.create(self.race, -170)
  tumble.timer.cancel(self.again)
  self.race:on("won lost", function()
    self.again = tumble.timer.after(2, function() self:demonstrate(path) end)
  end)
end

---@param selected? string The key of the item to start on.
function title:enter(selected)
  local list, items = courses.list(), {}
  for _, course in ipairs(list) do
    local best = courses.best(course)
    items[#items + 1] = {
      key = course.path,
      text = course.name,
      note = best and ui.clock(best),
      medal = courses.medal(course, best),
      focus = function() self:demonstrate(course.path) end,
      choose = function() scene.switch("scenes.play", course) end,
    }
  end
  for _, mod in ipairs(tumble.mods.all()) do
    items[#items + 1] = {
      key = mod.name,
      text = "Mod: " .. mod.name,
      switch = mod.enabled,
      hint = mod.problem or mod.description,
      choose = function()
        tumble.mods.enable(mod.name, not mod.enabled)
        scene.switch(title, mod.name)
      end,
    }
  end
  self:demonstrate(list[1].path)
  self.menu = Menu.create(items, 44, 222, selected)
end

---@param dt number
function title:update(dt)
  if tumble.input.pressed("back") then tumble.quit() end
  self.menu:update()
  self.race:update(dt, autopilot(self.race))
  self.view:update()
end

---@param word string
---@param x number
---@param y number
---@param color string
local function drawLogo(word, x, y, color)
  local style = { size = 84, bold = true, color = color, outline = ui.INK, outlineWidth = 7 }
  local under = { size = 84, bold = true, color = ui.INK, outline = ui.INK, outlineWidth = 7 }
  graphics.push(x, y, -0.1)
  for letter in word:gmatch(".") do
    local hop = 3 * math.sin(4 * tumble.timer.time() - x / 50)
    local width = graphics.measure(letter, style)
    graphics.text(letter, 3, hop + 7, under)
    graphics.text(letter, 0, hop, style)
    graphics.translate(width, 0)
    x = x + width
  end
  graphics.pop()
end

function title:draw()
  self.view:draw()
  drawLogo("HILL", 40, 28, ui.PAPER)
  drawLogo("CLIMB", 62, 108, ui.GOLD)
  self.menu:draw()
  local help = tumble.input.device() == "pad" and "A to choose" or "↑ ↓ and Enter to choose · Esc to leave"
  ui.text(self.menu:current().hint or help, 44, 516, 15)
end

return title
