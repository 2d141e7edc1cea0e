-- What each tool of tools.json makes from a stroke of the pointer.
local palette, skins = require("palette"), require("skins")
local Bodies, Composite, Composites = tumble.Bodies, tumble.Composite, tumble.Composites
local Constraint, Query, Vector = tumble.Constraint, tumble.Query, tumble.Vector

---@class Tool
---@field id string
---@field key string
---@field tip string
---@field icon? string
---@field reach? number The longest stroke.
---@field prefab? string What it spawns, with the room that each needs.
---@field width? number
---@field height? number
---@field sample? tumble.Composite The prefab, loaded.

---@class Stroke
---@field tool string
---@field from tumble.Vector
---@field to tumble.Vector

local tools = {}

---@type Tool[]
tools.list = tumble.json.decode(assert(tumble.files.read("tools.json")))

---@type table<string, Tool>
tools.byId = {}
for _, tool in ipairs(tools.list) do
  tools.byId[tool.id] = tool
  tool.sample = tool.prefab and skins.dress(tumble.Level.load(tool.prefab))
end

local CLOTH_GAP = 20

---The two topmost loose bodies at a point, if there are any.
---@param point tumble.Vector
---@return tumble.Body?, tumble.Body?
local function under(point)
  local found = Query.point(tumble.world, point, function(body) return not body.isStatic end)
  return found[#found], found[#found - 1]
end

---@return number left, number top, number width, number height
local function boxOf(from, to)
  return math.min(from.x, to.x), math.min(from.y, to.y), math.abs(to.x - from.x), math.abs(to.y - from.y)
end

---Fills the stroke's box with copies of a prefab, from the bottom up.
---@param tool Tool
---@param stroke Stroke
---@param most integer
local function fill(tool, stroke, most)
  local left, top, width, height = boxOf(stroke.from, stroke.to)
  local columns, rows = math.max(1, math.floor(width / tool.width)), math.max(1, math.floor(height / tool.height))
  local batch = Composite.create()
  for i = 0, math.min(columns * rows, most) - 1 do
    local column, row = i % columns, math.floor(i / columns)
    local x = left + width / 2 + (column - (columns - 1) / 2) * tool.width
    local copy = tool.sample:clone():translate(x, top + height / 2 - (row - (rows - 1) / 2) * tool.height)
    for _, bead in ipairs(copy:find("bead", "body")) do
      bead.x = bead.x + row % 2 -- Off true, or they would stand in columns.
      bead.render.fillStyle = palette.candy[math.floor(row / 4) % #palette.candy + 1]
    end
    batch:add(copy)
  end
  return batch
end

local function link(kind, color, lineWidth, from, to)
  local a, b = under(from), under(to)
  if a == b then return nil end
  return Composite.create():add(Constraint.create({
    kind = kind,
    bodyA = a,
    bodyB = b,
    pointA = a and Vector.sub(from, a.position) or from,
    pointB = b and Vector.sub(to, b.position) or to,
    render = { type = "line", strokeStyle = color, lineWidth = lineWidth },
  }))
end

local function hinge(point, color, motorSpeed)
  local top, beneath = under(point)
  if not top then return nil end
  return Composite.create():add(Constraint.create({
    kind = "hinge",
    bodyA = beneath,
    bodyB = top,
    anchor = point,
    motorSpeed = motorSpeed,
    render = { type = "pin", strokeStyle = color, lineWidth = 4 },
  }))
end

---@type table<string, fun(from: tumble.Vector, to: tumble.Vector, length: number): tumble.Composite?>
local makers = {}

function makers.rope(from, to) return link("rope", palette.chalk, 2, from, to) end
function makers.rod(from, to) return link("distance", palette.yellow, 6, from, to) end
function makers.pin(_, to) return hinge(to, palette.chalk) end
function makers.motor(_, to) return hinge(to, palette.red, 0.1) end

function makers.ramp(from, to, length)
  if length < 20 then return nil end
  return Composite.create():add(Bodies.capsule((from.x + to.x) / 2, (from.y + to.y) / 2, length + 12, 6, {
    angle = Vector.angle(from, to) + math.pi / 2,
    isStatic = true,
    render = { fillStyle = palette.yellow },
  }))
end

function makers.bridge(from, to, length)
  if length < 60 then return nil end
  return Composites.bridge(from, to, math.floor(length / 28), {
    thickness = 12,
    bodyA = under(from),
    bodyB = under(to),
    body = { density = 0.003, friction = 0.9, render = { fillStyle = palette.orange } },
    constraint = { render = { type = "pin", strokeStyle = palette.ink } },
  })
end

function makers.cloth(from, to)
  local left, top, width, height = boxOf(from, to)
  local columns, rows = math.floor(width / CLOTH_GAP) + 1, math.floor(height / CLOTH_GAP) + 1
  if columns < 3 or rows < 3 then return nil end
  local cloth = Composite.create({ label = "cloth", data = { columns = columns } })
  local knot = { frictionAir = 0.03, fixedRotation = true, render = { visible = false } }
  knot.collisionFilter = { group = tumble.Body.nextGroup(true) }
  for i = 0, columns * rows - 1 do
    cloth:add(Bodies.circle(left + i % columns * CLOTH_GAP, top + math.floor(i / columns) * CLOTH_GAP, 8, knot))
  end
  Composites.mesh(cloth, columns, rows, false, { kind = "rope", render = { visible = false } })
  for column, body in ipairs({ unpack(cloth.bodies, 1, columns) }) do
    if column % 4 == 1 or column == columns then -- Pegs, drawn together so that it hangs in folds.
      local peg = { left + width / 2 + (body.x - left - width / 2) * 0.85, top }
      cloth:add(Constraint.create({ pointA = peg, bodyB = body, length = 0, render = { strokeStyle = palette.chalk } }))
    end
  end
  return cloth
end

---Where a stroke ends, given how far its tool reaches.
---@param stroke Stroke
---@return tumble.Vector
function tools.tip(stroke)
  local way, reach = Vector.sub(stroke.to, stroke.from), tools.byId[stroke.tool].reach
  if not reach or Vector.magnitude(way) <= reach then return stroke.to end
  return Vector.add(stroke.from, Vector.mult(Vector.normalise(way), reach))
end

---Makes what a stroke asks for, or nothing if it is too short or has nothing to hold.
---@param stroke Stroke
---@param most integer The most copies of a prefab.
---@return tumble.Composite?
function tools.make(stroke, most)
  local tool, to = tools.byId[stroke.tool], tools.tip(stroke)
  if tool.prefab then return fill(tool, stroke, most) end
  return makers[tool.id](stroke.from, to, Vector.magnitude(Vector.sub(to, stroke.from)))
end

return tools
