package audio

import (
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A clipCache holds a game's decoded clips.
type clipCache struct {
	library *asset.Library[*clip]
	// reported has the clips whose loss the author has been told of, and faulty those whose fault.
	reported, faulty map[*clip]bool
}

var (
	// laterExtensions were not read by the first release. A mod from then may mention any such file, and must still load.
	laterExtensions = []string{".oga", ".mp3"}
	extensions      = append([]string{".wav", ".ogg"}, laterExtensions...)
)

func newClipCache(game *schema.Game, thorough bool) *clipCache {
	format := asset.Format[*clip]{Noun: "sound", Extensions: extensions, Decode: decode}
	if thorough {
		format.Decode = decodeThrough
	}
	return &clipCache{asset.NewLibrary(game, format), map[*clip]bool{}, map[*clip]bool{}}
}

// preload decodes the clip that a string in a script names.
func (cache *clipCache) preload(l framework.Literal) error {
	played, extension := l.Function == "sound.play" && l.Arg == 0, strings.ToLower(path.Ext(l.Text))
	preload := cache.library.PreloadPath
	if played {
		preload = cache.library.Preload
	}
	if err := preload(l); err != nil {
		d := diag.From(err)
		if slices.Contains(laterExtensions, extension) && (!played || !l.Direct) {
			d.Severity = diag.Warning
		}
		return d
	}
	if !slices.Contains(extensions, extension) {
		return nil
	}
	if c, err := cache.library.Find(l.Mod, l.Text); err == nil && cache.firstReport(c) {
		return diag.Warnf(l.Pos, "part of the sound %s is left out: %v", l.Text, c.loss).WithHint(convertHint)
	}
	return nil
}

// firstReport is true once for a clip that has a loss.
func (cache *clipCache) firstReport(c *clip) bool {
	if c.loss == nil || cache.reported[c] {
		return false
	}
	cache.reported[c] = true
	return true
}

// find returns the clip that a mod means by a name. The mod may be nil if the name is "mod:path".
func (cache *clipCache) find(m *schema.Mod, name string) (*clip, error) {
	return cache.library.Find(m, name)
}

// reportFault logs, once, what playing a long clip has found.
func (cache *clipCache) reportFault(app *framework.App, s sound) {
	if !cache.faulty[s.clip] {
		cache.faulty[s.clip] = true
		app.Log().Warn().Str("sound", s.path).Str("reason", (*s.clip.fault.Load()).Error()).Msg("part of a sound is silent")
	}
}
