// Assets draws and synthesises the bundled mods' images, models and sounds. Run it from the
// root of the repository.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	for _, files := range []map[string][]byte{images(), meshes(), models(), sounds(), maze(), platformer()} {
		for name, data := range files {
			path := filepath.Join("mods", name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				log.Fatal(err)
			}
			if err := os.WriteFile(path, data, 0o644); err != nil {
				log.Fatal(err)
			}
		}
	}
}
