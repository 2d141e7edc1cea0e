local pilot, test = require("tests.pilot"), tumble.test

describe("the platformer", function()
  local game, wick

  local function outcome() return tumble.scene.current().outcome end

  local function drown()
    pilot.skipTo(38.5, 22)
    test.stepUntil(function() return wick.isOut end, 120)
    test.step(70)
  end

  before_each(function()
    test.start()
    test.step()
    assert.equal(require("scenes.front"), tumble.scene.current())
    test.tap("space")
    game = require("scenes.journey")
    wick = game.wick
    test.step(5)
  end)

  it("is won by playing from the title to the lighthouse", function()
    for _, leg in ipairs(pilot.legs) do
      leg()
      assert.is_false(wick.isOut)
      assert.equal(3, game.lives)
    end
    assert.equal("won", outcome())
    assert.is_true(game.sparks > game.allSparks / 2)
    assert.equal(game.seconds, tumble.storage.get("best"))
    test.step(80)
    tumble.graphics.capture()
    test.tap("q")
    assert.equal(game.seconds, tumble.scene.current().best)
  end)

  it("is lost by running blindly, and starts afresh", function()
    test.press("right")
    assert.equal("lost", test.stepUntil(outcome))
    test.release("right")
    assert.equal(0, game.lives)
    assert.is_true(game.sparks > 0)
    assert.is_nil(tumble.storage.get("best"))
    test.step(30)
    test.tap("pad:a")
    assert.equal(game, tumble.scene.current())
    assert.same({ 3, 0, 72 }, { game.lives, game.sparks, game.wick.body.x })
    assert.equal(game.allSparks, #tumble.world:find("spark"))
  end)

  it("goes back to the last lantern, which restores the flames", function()
    drown()
    assert.same({ 2, 72 }, { game.lives, wick.body.x })
    pilot.skipTo(49, 21)
    pilot.run(52)
    assert.equal(3, game.lives)
    drown()
    assert.same({ 2, 51.5 * 16 }, { game.lives, wick.body.x })
  end)

  it("jumps higher while the key is held", function()
    local function height(steps)
      local start, top = wick.body.y, wick.body.y
      test.press("jump")
      for step = 1, 60 do
        if step > steps then test.release("jump") end
        test.step()
        top = math.min(top, wick.body.y)
      end
      return start - top
    end
    assert.is_true(height(2) < 40)
    assert.is_true(height(40) > 52)
  end)

  it("keeps its feet and its pace over the slopes", function()
    pilot.run(27, function() return wick.body.x > 12 * 16 end)
    pilot.run(27, function()
      assert.truthy(wick.floor)
      assert.is_true(wick.vx > 1.4)
      return wick.body.x > 26 * 16
    end)
    assert.equal("run", wick.animation.name)
  end)

  it("jumps up through a walkway and drops back", function()
    pilot.skipTo(32, 23)
    assert.is_true(pilot.jump(32).oneWay)
    test.tap("down", 3)
    test.step(12)
    assert.is_true(wick.body.y > 20.5 * 16)
  end)

  it("squashes a snail from above", function()
    local snail = pilot.await("snail", function(x) return x > 35.4 end)
    pilot.skipTo(35.5, 21)
    test.step(20)
    assert.is_nil(snail.composite)
    assert.equal(3, game.lives)
  end)

  it("drops a slab that is stood on, and brings it back", function()
    pilot.skipTo(146, 17)
    local slab = wick.floor
    test.stepUntil(function() return wick.isOut end, 120)
    test.step(120)
    assert.is_true(slab.isStatic)
    assert.same({ slab.home.x, slab.home.y }, { slab:getPosition() })
  end)

  it("brings back a crate that is pushed into the sea", function()
    local crate = game.level:find("crate")[1]
    pilot.skipTo(107, 23)
    pilot.run(99.3)
    test.step(90)
    assert.near(crate.home.x, crate.x, 1)
  end)

  it("stands still while paused", function()
    test.tap("escape")
    local seconds, hash = game.seconds, tumble.engine:hash()
    test.step(30)
    assert.same({ seconds, hash }, { game.seconds, tumble.engine:hash() })
    test.tap("escape")
    assert.is_true(game.seconds > seconds)
  end)
end)
