-- The scenes, as level tables. Each takes a multiple of its usual number of bodies.
local Common = require("tumble").Common

local random = Common.random
local scenes = {}

local function add(level, shape, x, y, options)
  shape.id, shape.x, shape.y = #level.bodies + 1, x, y
  shape.options = Common.extend({ friction = 0.6, frictionAir = 0 }, options)
  level.bodies[shape.id] = shape
  return shape
end

local function box(width, height) return { type = "rectangle", width = width, height = height } end

local function disc(radius) return { type = "circle", radius = radius } end

local function anything()
  local sides = math.floor(random(1, 9))
  return sides < 3 and disc(random(7, 12)) or { type = "polygon", sides = sides, radius = random(9, 12) }
end

local function pin(level, a, b, x, y)
  local joint = { bodyA = a.id, bodyB = b.id, anchor = { x, y } }
  table.insert(level.constraints, joint)
end

local function empty()
  Common.seed(1)
  return { world = { enableSleeping = false }, bodies = {}, constraints = {} }
end

local function bin(width, height)
  local level = empty()
  add(level, box(width + 200, 100), width / 2, 50, { isStatic = true })
  for _, x in ipairs({ -50, width + 50 }) do
    add(level, box(100, height), x, -height / 2, { isStatic = true })
  end
  return level
end

local function side(count, scale) return math.floor(count * math.sqrt(scale) + 0.5) end

function scenes.pyramid(scale)
  local base = side(90, scale)
  local level = bin(24 * base + 400, 100)
  for row = 0, base - 1 do
    for i = 1, base - row do
      add(level, box(24, 24), 200 + 24 * i + 12 * row, -12 - 24 * row)
    end
  end
  return level
end

local function heap(columns, rows, restitution)
  local level = bin(27 * (columns + 1), 27 * rows + 500)
  for i = 0, columns * rows - 1 do
    local x, y = 27 * (i % columns + 1) + random(-1, 1), -50 - 27 * math.floor(i / columns)
    add(level, anything(), x, y, { angle = random(0, 6), restitution = restitution })
  end
  return level
end

function scenes.pile(scale) return heap(side(110, scale), side(45, scale), 0) end

function scenes.small(scale) return heap(side(16, scale), side(12, scale), 0.3) end

function scenes.net(scale)
  local level, size = empty(), side(64, scale)
  for i = 0, size * size - 1 do
    local x, y = 16 * (i % size), 16 * math.floor(i / size)
    local knot = add(level, disc(6), x, y, { isStatic = y == 0, collisionFilter = { group = -1 } })
    if y > 0 then pin(level, level.bodies[knot.id - size], knot, x, y - 8) end
    if y > 0 and x > 0 then pin(level, level.bodies[knot.id - 1], knot, x - 8, y) end
  end
  return level
end

-- Chains of eight links, dropped on each other.
function scenes.chains(scale)
  local columns, rows = side(16, scale), side(22, scale)
  local level = bin(200 * columns, 40 * rows + 600)
  for i = 0, columns * rows - 1 do
    local left, y = 200 * (i % columns) + random(5, 30), -200 - 40 * math.floor(i / columns)
    for link = 0, 7 do
      local body = add(level, box(24, 9), left + 20 * link + 10, y, { collisionFilter = { group = -1 - i } })
      if link > 0 then pin(level, level.bodies[body.id - 1], body, left + 20 * link, y) end
    end
  end
  return level
end

-- A long tile map, with a few lively bodies on it.
function scenes.tiles(scale)
  local columns = math.floor(1200 * scale)
  local level = bin(32 * columns, 2000)
  for column = 0, columns - 1 do
    for row = 1, 8 + math.floor(2.5 * math.sin(column / 7) + 0.5) do
      add(level, box(32, 32), 32 * column + 16, 16 - 32 * row, { isStatic = true })
    end
    if column % 4 == 2 then add(level, anything(), 32 * column, -random(600, 900), { restitution = 0.8 }) end
  end
  return level
end

return scenes
