-- What is selected, and the shape of the world's tree around it.
local documents = require("tumble.host.editor.level.documents")
local levels = require("tumble.host.level_reload")
local tumble = require("tumble.native").tumble

local selection = {
  ---Replaced, and never changed in place.
  ---@type any[]
  list = {},
  ---@type table<any, true>
  has = {},
}

---@param object any
---@return tumble.Composite?
function selection.parentOf(object)
  if object.type == "composite" then return object.parent end
  return object.composite
end

---@param object any
---@return string
function selection.nameOf(object)
  local id, label, path = object.id, object.label, levels.pathOf(object)
  if path then return path:match("[^/]*$") end
  if object == tumble.world then return "World" end
  if type(id) == "string" then return id:match("[^/]+$") or id end
  return label ~= "" and label or tostring(id)
end

---@param list any[]
function selection.set(list)
  selection.list, selection.has = {}, {}
  for _, object in ipairs(list) do
    if not selection.has[object] and object ~= tumble.world and documents.isInWorld(object) then
      selection.list[#selection.list + 1], selection.has[object] = object, true
    end
  end
end

---@param object any
function selection.toggle(object)
  local list = {}
  for _, other in ipairs(selection.list) do
    if other ~= object then list[#list + 1] = other end
  end
  if not selection.has[object] then list[#list + 1] = object end
  selection.set(list)
end

---Drops what has left the world.
function selection.prune()
  for _, object in ipairs(selection.list) do
    if not documents.isInWorld(object) then return selection.set(selection.list) end
  end
end

---@param object any
---@return boolean isCovered It is selected, or is in a composite that is.
function selection.covers(object)
  while object and not selection.has[object] do
    object = selection.parentOf(object)
  end
  return object ~= nil
end

---@return any[] objects Those that are not in a selected composite.
function selection.roots()
  local roots = {}
  for _, object in ipairs(selection.list) do
    if not selection.covers(selection.parentOf(object)) then roots[#roots + 1] = object end
  end
  return roots
end

---@param objects any[]
---@return tumble.Body[] bodies Among them and in them.
function selection.bodiesOf(objects)
  local bodies = {}
  for _, object in ipairs(objects) do
    local found = object.type == "composite" and object:allBodies() or { object.type == "body" and object or nil }
    table.move(found, 1, #found, #bodies + 1, bodies)
  end
  return bodies
end

---@param objects any[]
---@return tumble.Bounds? bounds Nil if they have no extent.
function selection.boundsOf(objects)
  local corners = {}
  for _, object in ipairs(objects) do
    local count = #corners
    if object.type == "constraint" then
      corners[count + 1], corners[count + 2] = object:pointAWorld(), object:pointBWorld()
    elseif object.type == "body" or object:allBodies()[1] then
      local bounds = object.type == "body" and object.bounds or object:bounds()
      corners[count + 1], corners[count + 2] = bounds.min, bounds.max
    end
  end
  return corners[1] and tumble.Bounds.create(corners)
end

return selection
