package asset

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Mention is a string in a script that looks like the whole path of a file, or is used as one.
type Mention struct {
	Mod  *schema.Mod
	Pos  diag.Pos
	Path string
	use  use
}

// A use is what the text before a string says of it. The zero use says nothing.
type use struct {
	// noun is the Format's.
	noun string
	// called is set for an argument of the engine's. A key may as well be the script's own.
	called bool
}

var uses = map[string]use{"sound.play": {"sound", true}, "hud.image": {"image", true}, "Texture": {"image", false}, "Mesh": {"mesh", false}}

var (
	// token matches what can hide a quote, so that only real strings are found.
	token    = regexp.MustCompile(`(?s)(?:--)?\[=*\[.*?\]=*\]|--[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	filename = regexp.MustCompile(`^[^%]*[^%/]\.\w{3}$`)
	user     = regexp.MustCompile(`\b(?:(sound\.play|hud\.image)\s*\(?|(Mesh|Texture)\s*=)\s*$`)
)

// Mentions returns those in every script of a game, except its tests.
func Mentions(game *schema.Game) (found []Mention) {
	for _, m := range game.Mods {
		// A file that cannot be read is reported by whatever needs it.
		_ = fs.WalkDir(m.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil:
			case entry.IsDir() && name != "." && (name == "tests" || entry.Name()[0] == '.'):
				return fs.SkipDir
			case path.Ext(name) == ".lua":
				source, _ := m.ReadFile(name)
				found = appendMentions(found, m, name, strings.TrimPrefix(string(source), "\uFEFF"))
			}
			return nil
		})
	}
	return found
}

func appendMentions(found []Mention, m *schema.Mod, name, source string) []Mention {
	const mostMentions, context = 4096, 80
	line, counted := 1, 0
	for _, span := range token.FindAllStringIndex(source, -1) {
		start, end := span[0], span[1]
		text, before, after := source[start+1:end-1], source[max(start-context, 0):start], source[end:min(end+context, len(source))]
		joined := strings.HasSuffix(strings.TrimSpace(before), "..") || strings.HasPrefix(strings.TrimSpace(after), "..")
		var how use
		if by := user.FindStringSubmatch(before); by != nil && text != "" {
			how = uses[by[1]+by[2]]
		}
		if source[start] == '-' || source[start] == '[' || joined || how.noun == "" && !filename.MatchString(text) || len(found) == mostMentions {
			continue
		}
		line, counted = line+strings.Count(source[counted:start], "\n"), start
		first := strings.LastIndexByte(source[:start], '\n') + 1
		whole, _, _ := strings.Cut(source[first:], "\n")
		pos := diag.Pos{File: m.Path(name), Line: line, Column: utf8.RuneCountInString(source[first:start]) + 1, Source: strings.TrimSuffix(whole, "\r")}
		found = append(found, Mention{m, pos, strings.ReplaceAll(text, `\\`, `\`), how})
	}
	return found
}

// Preload decodes the files of this format that scripts mention, so that their faults are
// found at load and playing never waits for them. A name that is of no such file is only a
// warning, unless it is certain to be used.
func (l *Library[T]) Preload(mentions []Mention) (faults diag.List) {
	const mostFaults = 100
	for _, m := range mentions {
		if m.use.noun != l.format.Noun && (m.use.noun != "" || !l.reads(m.Path)) || len(faults) == mostFaults {
			continue
		}
		_, err := l.Find(m.Mod, m.Path)
		if err == nil {
			continue
		}
		d := Place(err, m.Pos)
		if errors.Is(err, ErrMissing) && m.use.noun == "" || !l.reads(m.Path) && !m.use.called {
			d = diag.Warnf(d.Pos, "%s", d.Message).WithHint(d.Hint)
		}
		faults = append(faults, d)
	}
	return faults
}

// Place puts an error of Find where the asset is named, unless it has a place inside the file.
func Place(err error, named diag.Pos) *diag.Diagnostic {
	d := diag.From(err)
	if d.File == "" {
		d.Pos = named
	} else {
		d.Notes = append(d.Notes, "it is named at "+named.String())
	}
	return d
}
