-- The palette, and what the painting scripts share.
local graphics = tumble.graphics
local brush = {}

brush.ink = "#1a1433"
brush.grass = { "#b8f28c", "#5fcf8a", "#2f9a80", "#226a6e" }
brush.rock = { "#6b5590", "#52417a", "#3f3265", "#2e2550" }
brush.wood = { "#f0b374", "#c47d4e", "#8a4f45", "#573349" }

---A canvas with hard edges.
---@param width integer
---@param height integer
---@param paint? fun()
---@return tumble.Image
function brush.canvas(width, height, paint)
  return graphics.canvas(width, height, { smooth = false, filter = "nearest" }, paint)
end

---A canvas with each pixel coloured by a function.
---@param width integer
---@param height integer
---@param colorAt fun(x: integer, y: integer): string?
---@return tumble.Image
function brush.pixels(width, height, colorAt)
  local canvas = brush.canvas(width, height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      canvas:setPixel(x, y, colorAt(x, y) or "transparent")
    end
  end
  return canvas
end

---A canvas with a line of ink around all that is painted on it.
---@param width integer
---@param height integer
---@param paint fun()
---@return tumble.Image
function brush.inked(width, height, paint)
  local picture = brush.canvas(width, height, paint)
  return brush.canvas(width, height, function()
    for _, step in ipairs({ { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }) do
      graphics.image(picture, step[1], step[2], { tint = brush.ink })
    end
    graphics.image(picture, 0, 0)
  end)
end

---Saves pictures of one size as a grid.
---@param path string
---@param pictures tumble.Image[]
---@param columns integer
function brush.saveGrid(path, pictures, columns)
  local width, height = pictures[1].width, pictures[1].height
  local grid = brush.canvas(width * columns, height * math.ceil(#pictures / columns), function()
    for i, picture in ipairs(pictures) do
      graphics.image(picture, (i - 1) % columns * width, math.floor((i - 1) / columns) * height)
    end
  end)
  grid:save(path)
end

return brush
