package audio

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A clipCache holds a game's decoded clips, and remembers the files that would not decode.
type clipCache struct {
	library *asset.Library[*clip]
	// broken keeps a script that catches the error from decoding a file over and over.
	broken map[clipName]diag.Diagnostic
	// reported has the clips whose loss the author has been told of.
	reported map[*clip]bool
}

type clipName struct {
	mod  *schema.Mod
	path string
}

var extensions = []string{".wav", ".ogg", ".mp3"}

func newClipCache(game *schema.Game) *clipCache {
	format := asset.Format[*clip]{Noun: "sound", Extensions: extensions, Decode: decode}
	return &clipCache{asset.NewLibrary(game, format), map[clipName]diag.Diagnostic{}, map[*clip]bool{}}
}

// preload decodes the clip that a string in a script names.
func (cache *clipCache) preload(l framework.Literal) error {
	preload := cache.library.PreloadPath
	if l.Function == "sound.play" && l.Arg == 0 {
		preload = cache.library.Preload
	}
	if err := preload(l); err != nil || !slices.Contains(extensions, strings.ToLower(path.Ext(l.Text))) {
		return err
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
	const mostBroken = 1024
	if fault, known := cache.broken[clipName{m, name}]; known {
		return nil, &fault
	}
	c, err := cache.library.Find(m, name)
	if err != nil && !errors.Is(err, asset.ErrMissing) && len(cache.broken) < mostBroken {
		cache.broken[clipName{m, name}] = *diag.From(err)
	}
	return c, err
}
