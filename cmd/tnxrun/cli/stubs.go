package cli

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting"
)

// stubsFolder starts with a dot, which keeps it out of the game and out of a zip.
const stubsFolder = ".tnx"

//go:embed luarc.json
var luarc []byte

// bitStub is a file of its own because the language server resolves require by the names of files.
const bitStub = "---@meta bit\n-- Written by `tnxrun stubs`, which replaces any edit.\n\n---@type tnx.Bit\nlocal bit\nreturn bit\n"

type stubsResult struct {
	outcome
	Files []string `json:"files"`
}

func (r *runner) stubs(mods []string) error {
	r.withoutScripts = true
	return r.withWorld(mods, func(w world) (result, error) {
		res := &stubsResult{Files: []string{}}
		return res, res.write(w)
	})
}

func (res *stubsResult) write(w world) error {
	for _, m := range w.Game().Mods {
		if !m.Named {
			continue
		}
		if _, err := os.Stat(m.Path("mod.toml")); err != nil {
			return diag.Errorf(diag.Pos{File: m.Dir}, "mod %s is not in a folder, so its stubs have nowhere to go", m.Name).
				WithHint("name a mod's folder; `tnxrun new DIR` makes one")
		}
		if err := res.writeFor(w, m); err != nil {
			return fmt.Errorf("cannot write the stubs in %s: %w", m.Dir, err)
		}
	}
	return nil
}

func (res *stubsResult) writeFor(w world, m *schema.Mod) error {
	// Through a root, so that a link in someone else's mod cannot send a write elsewhere.
	root, err := os.OpenRoot(m.Dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // Each file reports its own errors.
	if err := root.MkdirAll(stubsFolder, 0o777); err != nil {
		return err
	}
	manifest, defs := w.JSONSchemas(m)
	type stub struct {
		name    string
		content func() ([]byte, error)
	}
	files := []stub{
		{"tnx.lua", func() ([]byte, error) { return scripting.Stubs(w.App, m, w.driver()) }},
		{"mod.schema.json", func() ([]byte, error) { return json.MarshalIndent(manifest, "", "  ") }},
		{"defs.schema.json", func() ([]byte, error) { return json.MarshalIndent(defs, "", "  ") }},
	}
	if hasBitLibrary(m) {
		files = append(files, stub{"bit.lua", func() ([]byte, error) { return []byte(bitStub), nil }})
	} else if err := root.Remove(path.Join(stubsFolder, "bit.lua")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		name := path.Join(stubsFolder, file.name)
		content, err := file.content()
		if err == nil {
			err = root.WriteFile(name, content, 0o666)
		}
		if err != nil {
			return err
		}
		res.Files = append(res.Files, m.Path(name))
	}
	err = createFile(m.Path(".luarc.json"), luarc)
	if err == nil {
		res.Files = append(res.Files, m.Path(".luarc.json"))
	} else if !errors.Is(err, fs.ErrExist) { // One that exists is the author's to edit.
		return err
	}
	return nil
}

// hasBitLibrary reports whether require("bit") gives a mod the built-in library.
func hasBitLibrary(m *schema.Mod) bool {
	return m.API >= 2 && !m.HasFile("bit.lua") && !m.HasFile("bit/init.lua")
}

// createFile fails with fs.ErrExist if anything has the name, even a dangling link.
func createFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func (res *stubsResult) text() (text string) {
	for _, file := range res.Files {
		text += "wrote " + diag.Printable(file) + "\n"
	}
	return text
}
