package scripting

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/luaprof"
)

// A Profile is the time that scripts have taken, by Lua function and line. The zero Profile
// is empty. Several Apps may add to one, from one goroutine at a time.
type Profile struct{ samples luaprof.Profile }

// Write writes the profile so far, in the format that go tool pprof reads. Call it between ticks.
func (p *Profile) Write(w io.Writer) error { return p.samples.Write(w) }

// A profiler takes one runtime's samples. It is nil if there is no Profile to add them to.
type profiler struct {
	rt      *runtime
	profile *Profile
	// paths maps the name of a chunk to that of its file in the profile.
	paths map[string]string
	stack []luaprof.Frame
	// total is the time of all the samples so far.
	total time.Duration
}

func newProfiler(rt *runtime, profile *Profile) *profiler {
	if profile == nil {
		return nil
	}
	return &profiler{rt: rt, profile: profile, paths: map[string]string{}}
}

// sampler returns what takes the VM's samples, or nil if nothing does.
func (p *profiler) sampler() func([]lua51.Step, time.Duration) {
	if p == nil {
		return nil
	}
	return p.add
}

// add takes a stack whose innermost frame is first, and whose files are the names of chunks.
func (p *profiler) add(stack []lua51.Step, spent time.Duration) {
	p.stack, p.total = p.stack[:0], p.total+spent
	for _, f := range stack {
		p.stack = append(p.stack, luaprof.Frame{Function: f.Function, File: p.path(f.File), Line: f.Line})
	}
	p.profile.samples.Add(p.stack, spent)
}

// sweep runs a wide hook, which has no stack to sample, and charges the line that defines it.
func (p *profiler) sweep(hook lua51.Value, run func()) {
	if p == nil {
		run()
		return
	}
	began, before := time.Now(), p.total
	run()
	spent := time.Since(began) - (p.total - before) // The entities that left it have been sampled.
	p.add(lua51.EntryStack(hook), spent)
}

// path is absolute, so that pprof finds the source from any folder. A file in an archive or in
// the executable keeps the chunk's name, mod/file.lua, which pprof looks for under -source_path.
func (p *profiler) path(chunk string) string {
	path, known := p.paths[chunk]
	if known {
		return path
	}
	path = chunk
	if f := p.rt.files[chunk]; f != nil {
		if absolute, err := filepath.Abs(f.mod.Path(f.path)); err == nil && exists(absolute) {
			path = absolute
		}
	}
	p.paths[chunk] = path
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
