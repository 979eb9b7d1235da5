package reload_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/reload"
)

const closures = `
local WORD, lives = "old", 3
local Dog = {}
Dog.__index = Dog
function Dog:bark() return "woof" end
return { on_start = function(self)
	local dog = setmetatable({}, Dog)
	lives = 2
	self:every(1 / 128, function() self.word = WORD .. " " .. dog:bark() .. " " .. lives end)
end }`

func TestLiveClosuresAndObjectsRunTheNewCode(t *testing.T) {
	d := newDesk(t, "game/mod.toml", manifest+"api = 2\n", "game/main.lua", closures)
	d.hear("old woof 2")
	script := closures
	edit := func(pairs ...string) {
		script = strings.NewReplacer(pairs...).Replace(script)
		d.write("game/main.lua", script)
	}
	edit(`"old", 3`, `"new", 9`, "woof", "yap")
	d.hear("new yap 2")
	edit("local Dog", "local MARK = '!'\nlocal Dog", ".. lives", ".. lives .. MARK", "lives = 2", "lives = 2; self:every(1, function() end)")
	d.hear("new yap 2!")

	edit("lives", "hearts")
	refusal := d.await(reload.Refused)
	if !strings.Contains(refusal.Err.Error(), framework.ErrLoss.Error()) {
		t.Errorf("renaming a written variable gave %v", refusal.Err)
	}
	edit("hearts", "lives", "yap", "grr")
	d.hear("new grr 2!")
}
