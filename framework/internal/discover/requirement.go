package discover

import (
	"fmt"

	"github.com/Masterminds/semver/v3"

	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

// A requirement is one entry of depends or optional.
type requirement struct {
	*tomldoc.Node
	// versions is nil if it is faulty.
	versions *semver.Constraints
	optional bool
}

// admits reports whether a mod's version is in the range.
//
// To semver, a range that names no pre-release has none. Here it has one that lies inside it, if it
// has the release too: ">=1, <2" has 1.1.0-beta, and not 2.0.0-beta, which is 2 in all but name.
func (r requirement) admits(m *Mod) bool {
	if r.versions == nil || m.version == nil || r.Text == "*" || r.versions.Check(m.version) {
		return true
	}
	lenient := *r.versions
	lenient.IncludePrerelease = true
	return lenient.Check(m.version) && r.versions.Check(release(m.version))
}

// hint is for a mod that is not admitted.
func (r requirement) hint(m *Mod) string {
	if final := release(m.version); r.versions.Check(final) {
		return fmt.Sprintf("a pre-release comes before its release, %s: to accept this one, write %q", final, r.Text+" || "+m.version.String())
	}
	return fmt.Sprintf("use a version of %s in that range, or widen the range", m.Name)
}

func release(v *semver.Version) *semver.Version {
	return semver.New(v.Major(), v.Minor(), v.Patch(), "", "")
}
