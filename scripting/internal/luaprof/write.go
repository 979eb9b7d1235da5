package luaprof

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/google/pprof/profile"
)

// Write writes the samples so far as a compressed profile.proto.
func (p *Profile) Write(w io.Writer) error {
	// The one mapping tells pprof that there is no binary to look for symbols in.
	mapping := &profile.Mapping{ID: 1, File: "lua", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	out := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "time", Unit: "nanoseconds"}},
		Mapping:    []*profile.Mapping{mapping},
	}
	functions, locations := map[Frame]*profile.Function{}, map[Frame]*profile.Location{}
	for _, n := range p.nodes {
		f := n.frame
		if locations[f] != nil {
			continue
		}
		whole := Frame{Function: f.Function, File: f.File}
		if functions[whole] == nil {
			functions[whole] = &profile.Function{ID: uint64(len(functions) + 1), Name: cmp.Or(f.Function, "anonymous"), Filename: f.File}
			out.Function = append(out.Function, functions[whole])
		}
		locations[f] = &profile.Location{
			ID: uint64(len(locations) + 1), Mapping: mapping,
			Line: []profile.Line{{Function: functions[whole], Line: int64(f.Line)}},
		}
		out.Location = append(out.Location, locations[f])
	}
	distinguish(out.Function)
	for id, n := range p.nodes {
		if n.samples == 0 {
			continue
		}
		sample := &profile.Sample{Value: []int64{n.samples, int64(n.spent)}}
		for at := nodeID(id); at != root; at = p.nodes[at].caller {
			sample.Location = append(sample.Location, locations[p.nodes[at].frame])
		}
		out.Sample = append(out.Sample, sample)
	}
	return out.Write(w)
}

// distinguish adds the file to each name that several files use, since pprof would merge
// those functions, and every other script has an M:update. The folder that they share is left out.
func distinguish(functions []*profile.Function) {
	byName := map[string][]*profile.Function{}
	for _, f := range functions {
		byName[f.Name] = append(byName[f.Name], f)
	}
	for _, namesakes := range byName {
		if len(namesakes) == 1 {
			continue
		}
		shared := folder(namesakes[0].Filename)
		for _, f := range namesakes {
			for !strings.HasPrefix(filepath.ToSlash(f.Filename), shared) {
				shared = folder(shared[:len(shared)-1])
			}
		}
		for _, f := range namesakes {
			f.Name += " (" + filepath.ToSlash(f.Filename)[len(shared):] + ")"
		}
	}
}

// folder returns a path up to and including its last slash.
func folder(path string) string {
	path = filepath.ToSlash(path)
	return path[:strings.LastIndexByte(path, '/')+1]
}
