-- A tool for the playground. It makes each call of the API again and again, in a fresh world, with
-- its first allocation failing, then its second, and so on. It needs the program `faulty`.
local Api = require("tests.surface.api")
local Model = require("scripts.api.model")
local Sampler = require("tests.surface.sampler")
local consistency = require("tests.surface.consistency")
local faults = require("faults")
local tumble = require("tumble")

local TRIES = 30
local Bodies = tumble.Bodies

-- Small enough to make often, with a contact, a joint, a compound, a child, an index and listeners.
local function stage(seed)
  local sampler, engine = Sampler.create(seed), tumble.Engine.create({ threads = 1 })
  local box, floor = Bodies.rectangle(60, 60, 40, 40, { id = "box" }), Bodies.rectangle(60, 100, 400, 40)
  local pair = tumble.Body.create({ parts = { Bodies.circle(110, 70, 10), Bodies.circle(130, 70, 10) } })
  local joint = tumble.Constraint.create({ bodyA = box, bodyB = pair })
  local child = tumble.Composite.create({ bodies = { pair }, constraints = { joint } })
  floor.isStatic, box.hp = true, 3
  engine.world:add({ box, floor, child }):on("collisionStart collisionActive collisionEnd", function() end)
  engine.world:get("box")
  engine:update()
  sampler.pools = {
    ["tumble.Engine"] = { engine },
    ["tumble.Body"] = { box, pair, Bodies.circle(60, 30, 12, { label = "loose", data = { 1 } }) },
    ["tumble.Composite"] = { engine.world, child },
    ["tumble.Constraint"] = { joint },
  }
  return sampler, engine
end

-- A subject has a `title`, and `prepare`, which gives a function and its arguments.
local function listSubjects()
  local subjects = {}
  for _, entry in ipairs(Api.functions) do
    local function prepare(sampler) return Sampler.invoke, entry, sampler:arguments(entry) end
    local isTwin = entry.module and entry.signature.params[1] and entry.signature.params[1].name == "self"
    if not isTwin and (entry.class or entry.module()) then
      table.insert(subjects, { title = entry.title, prepare = prepare })
    end
  end
  local function use(object, key, value) object[key] = value == nil and object[key] or value end
  for _, class in ipairs(Api.objects) do
    for _, field in ipairs((Api.membersOf(class))) do
      local function prepare(sampler)
        return use, sampler:object(class.name), field.name, sampler:value(field.type, field.name)
      end
      if field.name and not Model.signaturesOf(field)[1] then
        table.insert(subjects, { title = class.name .. "." .. field.name, prepare = prepare })
      end
    end
  end
  return subjects
end

-- Gives the number of allocations that were made to fail.
local function starve(subject, heap, seed)
  local nth, stride = 1, 1
  for count = 0, math.huge do
    local sampler, engine = stage(seed)
    local failed, ok, problem = faults.call(heap, nth, subject.prepare(sampler))
    if not failed then return count end
    local place = ("%s, seed %d, allocation %d"):format(subject.title, seed, nth)
    if not ok and not tostring(problem):find("memory") then
      print(("misleading: %s: %s"):format(place, tostring(problem)))
    end
    ok, problem = pcall(function()
      consistency.tree(engine.world)
      engine:off("beforeUpdate")
      consistency.replay(engine)
      engine:update()
    end)
    if not ok then print(("broken: %s: %s"):format(place, tostring(problem))) end
    -- Beyond a few hundred, a call is going round a loop whose sites have all had their turn.
    stride = count < 400 and 1 or stride * 2
    nth = nth + stride
  end
end

-- Takes "HEAP SAMPLES": "c" or "lua", and how many sets of arguments to try for each call.
return function(argument)
  local heap, samples = argument:match("(%a+) (%d+)")
  function tumble.draw()
    local total = 0
    tumble.draw, tumble.Common.warn = nil, function() end
    for _, subject in ipairs(listSubjects()) do
      local wanted = tonumber(samples)
      for seed = 1, wanted + TRIES do
        if wanted > 0 and pcall(subject.prepare((stage(seed)))) then
          total, wanted = total + starve(subject, heap, seed), wanted - 1
        end
      end
    end
    print("failures: " .. total)
  end
end
