local D = require("tests.driver")

local LEVEL = [[{
  "bodies": [
    { "id": "a", "type": "rectangle", "x": 100, "y": 200, "width": 80, "height": 60, "options": { "data": { "Hp": 3 } } },
    { "id": "b", "type": "circle", "x": 300, "y": 200, "radius": 30, "options": { "mass": 2 } },
    { "type": "circle", "x": 300, "y": 400, "radius": 30 }
  ]
}]]

local MACHINE = [=[{
  "bodies": [
    { "id": "a", "type": "rectangle", "x": 100, "y": 200, "width": 80, "height": 60 },
    { "id": "b", "type": "polygon", "x": 300, "y": 200, "sides": 5, "radius": 30, "options": { "angle": 0.3 } },
    { "id": "c", "type": "compound", "parts": [
      { "id": "part", "type": "circle", "x": 200, "y": 300, "radius": 9 }, { "type": "circle", "x": 240, "y": 310, "radius": 19 }] },
    { "id": "d", "type": "terrain", "x": 0, "y": 500, "points": [[0, 0], [200, 30], [400, -20]] },
    { "id": "e", "type": "fromVertices", "x": 50, "y": 50, "vertexSets": [[0, 0], [60, 0], [0, 40]], "options": { "keepCoordinates": true } }
  ],
  "constraints": [
    { "id": "rod", "bodyA": "a", "bodyB": "b", "pointA": { "x": 10, "y": 5 } },
    { "id": "pivot", "kind": "hinge", "bodyB": "a", "anchor": [70, 190] },
    { "id": "axle", "kind": "wheel", "bodyA": "c", "bodyB": "b" },
    { "id": "glue", "kind": "weld", "bodyA": "c", "bodyB": "e", "anchor": [150, 150] },
    { "id": "cord", "bodyB": "e", "pointA": [0, 0], "length": 80 }
  ],
  "composites": [{ "id": "group", "bodies": [{ "id": "f", "type": "circle", "x": 400, "y": 90, "radius": 8 }],
    "constraints": [{ "id": "tie", "bodyA": "f", "bodyB": "b" }] }]
}]=]

local function selected() return D.module("selection").list end

describe("selecting", function()
  it("goes by a click, Shift, a box and the tree", function()
    local bodies = D.open(LEVEL).bodies
    D.click({ 110, 210 })
    assert.same({ bodies[1] }, selected())
    D.click({ 310, 210 }, "shift")
    assert.same({ bodies[1], bodies[2] }, selected())
    D.drag({ 250, 100 }, { 400, 500 })
    assert.same({ bodies[2], bodies[3] }, selected())
    D.click(bodies[1])
    assert.same({ bodies[1] }, selected())
    D.click({ 20, 500 })
    assert.same({}, selected())
  end)

  it("finds terrain and joints by their lines", function()
    local level = D.open(MACHINE)
    D.click({ 100, 517 })
    assert.same({ level:get("d") }, selected())
    D.click({ 350, 145 })
    assert.same({ level:get("tie") }, selected())
  end)
end)

describe("the handles", function()
  it("turn and size a body", function()
    D.open(LEVEL)
    D.select("a")
    D.drag("handle:width+", { dx = 20 })
    D.drag("handle:rotate", { 200, 200 })
    local text =
      D.changed(LEVEL, '"x": 100', '"x": 110', '"width": 80', '"width": 100', "3 } }", '3 }, "angle": 1.570796 }')
    assert.equal(text, D.save())
    D.assertFileMatchesWorld()
  end)

  it("give up a drag on Escape", function()
    local a = D.open(LEVEL):get("a")
    D.drag({ 110, 210 }, { dx = 50 }, { meanwhile = function() D.press("escape") end })
    assert.same({ 100, LEVEL }, { a.x, D.save() })
  end)
end)

describe("the inspector", function()
  it("sets numbers, switches, choices, colours and data, in the world and the file", function()
    local level = D.open(LEVEL)
    D.select("a")
    D.enter("data:Hp", "5")
    D.click(D.reach("field:motion"))
    D.click("menu:static")
    D.drag(D.reach("field:friction:label"), { dx = 25 })
    D.click(D.reach("field:isSensor"))
    D.enter("field:fillStyle", "gold")
    D.select("b")
    D.enter("field:density", "0.5")
    local a, options =
      level:get("a"), '5 }, "isStatic": true, "friction": 0.85, "isSensor": true, "render": { "fillStyle": "gold" } }'
    assert.same({ 5, true, 0.85, true, "gold" }, { a.data.Hp, a.isStatic, a.friction, a.isSensor, a.render.fillStyle })
    assert.equal(D.changed(LEVEL, "3 } }", options, '"mass": 2', '"density": 0.5'), D.save())
  end)

  it("sets the world's gravity, and a field of several bodies at once", function()
    D.open(LEVEL)
    D.enter("field:gravity y", "0.5")
    D.select("a", "b")
    D.enter("field:restitution", "0.9")
    local level = tumble.json.decode(D.save())
    assert.same({ 0.5, 0.5 }, { tumble.engine.gravity.y, level.world.gravity.y })
    assert.same({ 0.9, 0.9 }, { level.bodies[1].options.restitution, level.bodies[2].options.restitution })
  end)

  it("explains a bad value and changes nothing", function()
    D.open(LEVEL)
    D.select("a")
    for _, case in ipairs({
      { "x", "abc", "must be a number" },
      { "x", "1e30", "within" },
      { "friction", "-1", "friction" },
      { "fillStyle", "blu", "blu" },
    }) do
      D.enter("field:" .. case[1], case[2])
      assert.matches(case[3], D.notice())
    end
    assert.same({ LEVEL, {} }, { D.save(), D.module("history").done })
  end)
end)

describe("adding", function()
  it("draws boxes and circles, each on a line of its own", function()
    D.open(LEVEL)
    D.press("b")
    D.drag({ 50, 450 }, { 150, 470 }, { holding = "shift" })
    D.click("circle")
    D.drag({ 450, 100 }, { 475, 100 })
    local added = [[30 },
    { "id": "box1", "type": "rectangle", "x": 100, "y": 460, "width": 100, "height": 20, "options": { "isStatic": true } },
    { "id": "ball1", "type": "circle", "x": 450, "y": 100, "radius": 25 }
]]
    assert.equal(D.changed(LEVEL, "30 }\n", added), D.save())
    D.savedElsewhere(D.path, D.read())
    D.assertFileMatchesWorld()
  end)

  it("joins bodies with each kind of joint, naming a body that has no id", function()
    D.open(LEVEL)
    for _, kind in ipairs(D.module("tools").JOINTS) do
      D.click("joint")
      D.click("menu:" .. kind)
      D.drag({ 120, 210 }, { 302, 402 })
    end
    local level = tumble.json.decode(D.save())
    assert.same({ 7, "circle1" }, { #level.constraints, level.bodies[3].id })
    assert.same(
      { id = "hinge1", kind = "hinge", bodyA = "a", bodyB = "circle1", anchor = { 300, 400 } },
      level.constraints[1]
    )
    assert.same({ 20, 10 }, level.constraints[2].pointA)
    D.assertFileMatchesWorld()
  end)

  it("duplicates bodies with the joints among them, and deletes a body with its joints", function()
    local level = D.open(MACHINE)
    D.select("a", "b")
    D.press("ctrl+d")
    D.select("b")
    D.press("delete", "ctrl+s")
    assert.same({ level:get("a1"), level:get("b1") }, { level:get("rod1").bodyA, level:get("rod1").bodyB })
    assert.falsy(D.read():find('"b"'))
    D.assertFileMatchesWorld()
  end)
end)

describe("any run of edits", function()
  it("leaves the file and the world alike, and is undone and redone to the byte", function()
    for seed = 1, 12 do
      local level = D.open(MACHINE)
      local editing, move, selection = D.module("editing"), D.module("actions.move"), D.module("selection")
      math.randomseed(seed)
      for _ = 1, 10 do
        local chosen = {}
        for i = 1, math.random(2) do
          local all = level[({ "allBodies", "allBodies", "allConstraints", "allComposites" })[math.random(4)]](level)
          chosen[i] = all[math.random(math.max(#all, 1))] or level.bodies[1]
        end
        selection.set(chosen)
        local objects, roll = selection.roots(), math.random(10)
        assert.is_true(
          editing.run("Test", function()
            if roll == 1 then return D.module("actions.create").delete(objects) end
            if roll == 2 then return D.module("actions.duplicate")() end
            move.by(
              objects,
              { x = math.random(-40, 40), angle = roll > 6 and math.random() or 0, pivot = move.pivotOf(objects) }
            )
          end),
          D.notice()
        )
        D.assertFileMatchesWorld()
      end
      local edited = D.save()
      for _ = 1, 10 do
        editing.travel(false)
      end
      assert.equal(MACHINE, D.save())
      D.assertFileMatchesWorld()
      for _ = 1, 10 do
        editing.travel(true)
      end
      assert.equal(edited, D.save())
      D.assertFileMatchesWorld()
    end
  end)
end)
