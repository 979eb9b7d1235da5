package gl

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Drivers differ in what they let pass, so the shaders are held to Khronos's reference compiler.
func TestTheShadersAreStandard(t *testing.T) {
	const compiler = "glslangValidator"
	if _, err := exec.LookPath(compiler); err != nil && os.Getenv("TNX_REQUIRE_REFERENCE") == "" {
		t.Skipf("%s is not installed", compiler)
	}
	variants := []variant{ // Between them, these take both sides of every #if.
		{},
		{skinned: true, textured: true, cuts: true, glows: true, perPixel: true, shadowed: true},
		{textured: true, cuts: true, casting: true},
		{planar: true, textured: true},
		{planar: true, textured: true, perPixel: true},
	}
	for _, version := range []string{"3.2", "3.3", "OpenGL ES 3.0"} {
		header, err := dialect(version)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range variants {
			vertex, fragment := v.sources(header)
			dir := t.TempDir()
			for name, source := range map[string]string{"s.vert": vertex, "s.frag": fragment} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			link := exec.Command(compiler, "-l", "s.vert", "s.frag")
			link.Dir = dir
			if out, err := link.CombinedOutput(); err != nil {
				t.Fatalf("%s, %+v: %v\n%s", version, v, err, out)
			}
		}
	}
}
