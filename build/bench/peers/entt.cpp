// The swarm in an owning EnTT group. It serves the protocol of process.go.
#include <chrono>
#include <cstdio>
#include <entt/entity/registry.hpp>
#include <vector>

struct Transform { float x, y, z, qx, qy, qz, qw; };
struct Velocity { float x, y, z; };
struct Life { float left; };
struct Payload { float cells[12]; };

int main() {
  entt::registry registry;
  auto group = registry.group<Transform, Velocity, Life>();
  std::vector<entt::entity> motes;
  int count;
  float dt;
  if (std::scanf("%d %f", &count, &dt) != 2) return 1;
  for (int i = 0; i < count; i++) {
    Transform t{0, 0, 0, 0, 0, 0, 1};
    Velocity v;
    Life l;
    if (std::scanf("%f %f %f %f %f %f %f", &t.x, &t.y, &t.z, &v.x, &v.y, &v.z, &l.left) != 7) return 1;
    auto e = motes.emplace_back(registry.create());
    registry.emplace<Transform>(e, t);
    registry.emplace<Velocity>(e, v);
    registry.emplace<Life>(e, l);
    registry.emplace<Payload>(e);
  }

  constexpr float gravity = 9.8f, drag = 0.99999f, bounce = 0.999f;
  for (int ticks; std::scanf("%d", &ticks) == 1; std::fflush(stdout)) {
    for (int i = 0; i < ticks; i++) {
      auto began = std::chrono::steady_clock::now();
      group.each([dt](Transform &t, Velocity &v, Life &l) {
        v.x *= drag;
        v.y = (v.y - gravity * dt) * drag;
        v.z *= drag;
        t.x += v.x * dt;
        t.y += v.y * dt;
        t.z += v.z * dt;
        if (t.y < 0) {
          t.y = -t.y;
          v.y = -v.y * bounce;
        }
        l.left -= dt;
      });
      std::chrono::nanoseconds spent = std::chrono::steady_clock::now() - began;
      std::printf("%lld\n", static_cast<long long>(spent.count()));
    }
    if (ticks > 0) continue;
    for (auto e : motes) {
      auto [t, v, l] = group.get<Transform, Velocity, Life>(e);
      std::printf("%.9g %.9g %.9g %.9g %.9g %.9g %.9g\n", t.x, t.y, t.z, v.x, v.y, v.z, l.left);
    }
  }
}
