-- Runs a level or a game under the real tools with no window, and works the editor by events alone.
local display = require("tumble.host.display")
local files = require("tumble.host.files")
local sandbox = require("tumble.host.test.sandbox")

local D = {}

local develop, queue, faults, count = nil, {}, {}, 0

function D.module(name) return require("tumble.host.editor." .. name) end

function D.write(path, bytes)
  os.execute(("mkdir -p '%s'"):format(files.describe(path):match("(.*)/")))
  local file = assert(io.open(files.describe(path), "wb"))
  file:write(bytes)
  file:close()
end

function D.read(path)
  local file = assert(io.open(files.describe(path or D.path), "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

-- One turn of the loop, with one step unless the game is held.
function D.frame(times)
  for _ = 1, times or 1 do
    if develop.frame() > 0 then develop.step() end
    D.picture = display.capture(function() develop.draw(1, false) end)
  end
  assert(not faults[1], faults[1])
end

function D.send(...)
  for _, event in ipairs({ ... }) do
    queue[#queue + 1] = event
  end
end

-- Each is such as "ctrl+s".
function D.press(...)
  for _, chord in ipairs({ ... }) do
    local held, key = chord:match("^(%a+)%+(.+)$")
    if held then D.send({ type = "down", key = "l" .. held }) end
    D.send({ type = "down", key = key or chord }, { type = "up", key = key or chord })
    if held then D.send({ type = "up", key = "l" .. held }) end
    D.frame()
  end
end

function D.type(text) D.send({ type = "down", key = "x" }, { type = "text", text = text }) end

-- In the window, of a widget's id or of a point { x, y } in the world.
function D.locate(place)
  if type(place) == "table" then return D.module("view").toWindow({ x = place[1], y = place[2] }) end
  local areas = D.module("ui.pointer").areas
  for i = #areas, 1, -1 do
    local area = areas[i]
    if area.id == place then return (area.left + area.right) / 2, (area.top + area.bottom) / 2 end
  end
  error("nothing on the screen is called " .. tostring(place))
end

function D.point(x, y) D.send({ type = "pointer", x = x, y = y }) end

-- With no `to` it is a click. The options are `button`, `holding` and `meanwhile`.
function D.drag(from, to, options)
  options = options or {}
  local key, x, y = "mouse:" .. (options.button or "left"), D.locate(from)
  if options.holding then D.send({ type = "down", key = "l" .. options.holding }) end
  D.point(x, y)
  D.send({ type = "down", key = key })
  if to then
    local toX, toY = x + (to.dx or 0), y + (to.dy or 0)
    if to[1] then
      toX, toY = D.locate(to)
    end
    D.point((x + toX) / 2 + 7, (y + toY) / 2)
    D.frame()
    D.point(toX, toY)
  end
  if options.meanwhile then options.meanwhile() end
  D.send({ type = "up", key = key })
  if options.holding then D.send({ type = "up", key = "l" .. options.holding }) end
  D.frame()
end

function D.click(place, holding) D.drag(place, nil, { holding = holding }) end

function D.select(...)
  local objects = {}
  for i, id in ipairs({ ... }) do
    objects[i] = assert(tumble.world:get(id), id)
  end
  D.module("selection").set(objects)
  D.frame()
end

-- Scrolls the inspector to a row.
function D.reach(id)
  local scroll = D.module("properties").scroll
  for offset = 0, 1200, 200 do
    if pcall(D.locate, id) then break end
    scroll.offset = offset
    D.frame()
  end
  return id
end

function D.enter(id, text)
  D.click(D.reach(id))
  D.type(text)
  D.press("return")
end

function D.notice() return (D.module("ui.notices").last or {}).text end

function D.save()
  D.press("ctrl+s")
  return D.read()
end

function D.savedElsewhere(path, bytes)
  D.write(path, bytes)
  require("tumble.host.level_reload").reload()
  require("tumble.host.tools").call("reloaded", { path })
  D.frame()
end

-- The options are `name`, `before` (given the level's path), `steps` to play first, and `closed`.
function D.open(text, options)
  options = options or {}
  count, queue, faults = count + 1, {}, {}
  D.path = ("levels/%s%d%s"):format(debug.getinfo(2, "S").source:match("(%a+)_spec"), count, options.name or ".json")
  D.write(D.path, text)
  files.useMods({})
  if options.before then options.before(D.path) end
  D.write(
    "game.lua",
    ([[local score = 7
    function tumble.load() tumble.world:add(tumble.Level.load(%q)) end
    function tumble.update()
      if tumble.input.pressed("n") then score = score + 1 tumble.world:clear() tumble.load() end
    end]]):format(D.path)
  )
  local mods = require("tumble.host.replay.mods").list()
  sandbox.prepare(sandbox.blankTape(0, {}))
  require("tumble.host.replay.mods").use(mods)
  require("tumble.host.native").printError = function(message) faults[#faults + 1] = message end
  require("tumble.host.events").take = function()
    local list = queue
    queue = {}
    return list
  end
  develop = require("tumble.host.tools.develop")
  assert(develop.start({ script = "game.lua", args = {}, seed = 0, headless = true, tools = true }))
  for _ = 1, options.steps or 0 do
    develop.step()
  end
  if not options.closed then D.press("f1") end
  return tumble.world.composites[1]
end

-- The text with each `old`, which must be there just once, changed to the `new` after it.
function D.changed(text, old, new, ...)
  if not old then return text end
  local from, to = text:find(old, 1, true)
  assert(from and not text:find(old, to + 1, true), "not there just once: " .. old)
  return D.changed(text:sub(1, from - 1) .. new .. text:sub(to + 1), ...)
end

-- Whether the file, loaded afresh, gives the bodies and joints that are in play.
function D.assertFileMatchesWorld()
  local function describe(level)
    local lines = {}
    local function spell(...) return (("%.2f "):rep(select("#", ...)):format(...):gsub("%-0%.00", "0.00")) end
    for _, body in ipairs(level:allBodies()) do
      local min, max = body.bounds.min, body.bounds.max
      lines[#lines + 1] = "body " .. spell(min.x + 0.001, min.y + 0.001, max.x + 0.001, max.y + 0.001)
    end
    for _, joint in ipairs(level:allConstraints()) do
      local a, b = joint:pointAWorld(), joint:pointBWorld()
      local length = joint.kind == "distance" and joint.length or 0
      lines[#lines + 1] = joint.kind
        .. " "
        .. spell(a.x + 0.001, a.y + 0.001, b.x + 0.001, b.y + 0.001, length, joint.angle)
    end
    table.sort(lines)
    return lines
  end
  require("luassert").same(describe(tumble.world), describe(tumble.Level.load(D.path)))
end

return D
