-- The colours and pieces that the menus and the dashboard share.
local graphics = tumble.graphics

local ui = { INK = "#231f3a", PAPER = "#fff8e7", GOLD = "#ffc933", RED = "#ff5d4d", GREEN = "#6fdc6a" }

local MEDALS = { ui.GOLD, "#d5deea", "#dd8f55" }

---Outlined text, centred on y.
---@param text string
---@param x number
---@param y number
---@param size number
---@param align? "left"|"center"|"right"
---@param color? string
function ui.text(text, x, y, size, align, color)
  graphics.text(text, x, y, {
    size = size,
    bold = true,
    align = align,
    verticalAlign = "center",
    color = color or ui.PAPER,
    outline = ui.INK,
    outlineWidth = 1.5 + size / 16,
  })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param fill string
---@param radius number
function ui.card(x, y, width, height, fill, radius)
  graphics.rectangle(x - 1, y + 4, width + 2, height + 1, { fill = ui.INK, radius = radius })
  graphics.rectangle(x, y, width, height, { fill = fill, stroke = ui.INK, lineWidth = 3, radius = radius })
end

---@param x number
---@param y number
---@param place integer 1 is gold.
function ui.medal(x, y, place)
  graphics.circle(x, y, 12, { fill = MEDALS[place], stroke = ui.INK, lineWidth = 2.5 })
  graphics.text("★", x, y - 1, { size = 17, color = ui.INK, align = "center", verticalAlign = "center" })
end

---@param seconds number
---@return string
function ui.clock(seconds) return ("%.2f s"):format(seconds) end

return ui
