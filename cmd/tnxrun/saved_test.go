package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

// cleanMod puts every kind of text into the checksum.
var cleanMod = map[string]string{
	"mod.toml": `# Café
[mod]
name = "game"
main = "lua/main.lua"
[settings]
speed = 1.5
poem = """
un café
deux"""
`,
	"defs/ball.toml": `[entity.Ball]
components = ["Transform"]
defaults.Transform.PosX = 1.0
[[spawn]]
entity = "Ball"
`,
	"lua/main.lua": `local util = require("lua/util")
local poem = [[
un café
deux]]
return { on_start = function(self)
  self.poem = poem .. tnx.settings.poem
  self.speed = tnx.settings.speed * util.half * 2.5
end }
`,
	"lua/util.lua": "return { half = 0.5 }\n",
}

// A habit changes how a file is named or saved.
type habit func(name, text string) (string, string)

func saving(suffix string, change func(string) string) habit {
	return func(name, text string) (string, string) {
		if strings.HasSuffix(name, suffix) {
			text = change(text)
		}
		return name, text
	}
}

func typing(suffix string, pairs ...string) habit {
	return saving(suffix, strings.NewReplacer(pairs...).Replace)
}

func naming(from, to string) habit {
	return func(name, text string) (string, string) { return strings.Replace(name, from, to, 1), text }
}

func asUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

// runSaved runs the clean mod as a habit leaves it.
func runSaved(t *testing.T, h habit) (stdout, stderr string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mes jeux d'été")
	for name, text := range cleanMod {
		name, text = h(name, text)
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out, log bytes.Buffer
	c := exec.CommandContext(t.Context(), "tnxrun", dir, "--headless", "--ticks", "2")
	c.Stdout, c.Stderr = &out, &log
	if err := c.Run(); (err == nil) != (log.Len() == 0) {
		t.Errorf("the run ended with %v, and logged %q", err, &log)
	}
	return out.String(), log.String()
}

func TestHabitsThatChangeNothing(t *testing.T) {
	want, _ := runSaved(t, typing(""))
	if !strings.Contains(want, "checksum") {
		t.Fatalf("the clean mod gives %q", want)
	}
	for name, h := range map[string]habit{
		"byte order mark":  saving("", func(text string) string { return "\ufeff" + text }),
		"UTF-16":           saving("", asUTF16),
		"CRLF":             typing("", "\n", "\r\n"),
		"no final newline": saving("", strings.TrimSpace),
		"tabs":             typing("", " = ", "\t=\t", "  ", "\t"),
		"1 for 1.0":        typing("", "1.0", "1"),
		"Latin-1 comment":  saving("util.lua", func(text string) string { return "-- caf\xe9\n" + text }),
		"decomposed accent": func(name, text string) (string, string) {
			return strings.Replace(name, "util", "e\u0301", 1), strings.Replace(text, "lua/util", "lua/é", 1)
		},
		"accents in paths": func(name, text string) (string, string) {
			folder := strings.NewReplacer("lua/", "règles du jeu/")
			return folder.Replace(name), folder.Replace(text)
		},
	} {
		if got, log := runSaved(t, h); got != want {
			t.Errorf("%s: got %q, want %q\n%s", name, got, want, log)
		}
	}
}

func TestHabitsThatAreNamed(t *testing.T) {
	for name, c := range map[string]struct {
		habit
		want string
	}{
		"Latin-1 TOML":         {typing(".toml", "é", "\xe9"), "Latin-1"},
		"Latin-1 Lua":          {typing(".lua", "é", "\xe9"), "Latin-1"},
		"curly TOML":           {typing(".toml", `"game"`, "“game”"), "curly quote"},
		"curly Lua":            {typing(".lua", `"lua/util"`, "“lua/util”"), "curly quote"},
		"closing curly Lua":    {typing(".lua", `util"`, "util”"), "curly quote"},
		"comma in TOML":        {typing(".toml", "1.5", "1,5"), "decimal comma"},
		"comma in a statement": {typing(".lua", "2.5", "2,5"), "decimal comma"},
		"comma in a table":     {typing(".lua", "0.5", "0,5"), "decimal comma"},
		"comma in brackets":    {typing(".lua", "2.5", "(2,5)"), "decimal comma"},
		"Mod.toml":             {naming("mod.toml", "Mod.toml"), "rename Mod.toml to mod.toml"},
		"Defs":                 {naming("defs", "Defs"), `must be called "defs"`},
		"ball.TOML":            {naming("ball.toml", "ball.TOML"), "rename it to ball.toml"},
		"case of a script":     {typing(".toml", "main.lua", "Main.lua"), `did you mean "lua/main.lua"?`},
		"case of a require":    {typing(".lua", "lua/util", "lua/Util"), `did you mean "lua/util.lua"?`},
		"case of a key":        {typing(".toml", "components", "Components"), `did you mean "components"?`},
		"case of a table":      {typing(".toml", "[mod]", "[Mod]"), `did you mean "mod"?`},
		"case of a field":      {typing(".toml", "PosX", "posx"), `did you mean "PosX"?`},
	} {
		if out, log := runSaved(t, c.habit); out != "" || !strings.Contains(log, c.want) {
			t.Errorf("%s: want a failure with %q, got:\n%s%s", name, c.want, out, log)
		}
	}
}
