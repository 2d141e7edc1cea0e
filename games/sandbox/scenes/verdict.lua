-- The card that ends a challenge.
local blueprint, buttons = require("blueprint"), require("buttons")
local noises, palette = require("noises"), require("palette")
local graphics, scene = tumble.graphics, tumble.scene
local verdict = {}

---@param won boolean
---@param reason string
---@param number integer The challenge's.
function verdict:enter(won, reason, number)
  self.won, self.reason, self.drop = won, reason, -420
  tumble.timer.tween(0.5, self, { drop = 0 }, { ease = "backOut" })
  noises[won and "won" or "lost"]:play()

  local retry = { label = "Try again", key = "r", press = scene.pop }
  local menu = { label = "Menu", key = "escape", press = function() scene.switch("scenes.lobby") end }
  local onward = { label = "Next", key = "n", press = function() scene.switch("scenes.challenge", number + 1) end }
  local hasNext = won and tumble.files.list("challenges")[number + 1] ~= nil
  local list = hasNext and { onward, retry, menu } or { retry, menu }
  self.likeliest = won and not hasNext and menu or list[1]
  self.likeliest.isLit = true
  self.buttons = buttons.row(640, 300, 140, 46, list)

  for _, color in ipairs(won and palette.candy or {}) do
    blueprint.confetti:emit(24, 100, 720, { color = color, direction = -1.1 })
    blueprint.confetti:emit(24, 1180, 720, { color = color, direction = -2.04 })
  end
end

function verdict.leave() blueprint.confetti:clear() end

function verdict:update()
  if tumble.input.pressed("space") then return self.likeliest.press() end
  buttons.update(self.buttons)
end

function verdict:draw()
  local color = self.won and palette.green or palette.red
  graphics.push(0, self.drop)
  graphics.rectangle(390, 150, 500, 224, { fill = palette.panel, stroke = color, lineWidth = 4, radius = 20 })
  buttons.write(self.won and "★ It works! ★" or "Not quite", 640, 208, 46, color)
  buttons.write(self.reason, 640, 262, 18)
  buttons.draw(self.buttons)
  graphics.pop()
  blueprint.confetti:draw()
end

return verdict
