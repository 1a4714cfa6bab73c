package dev.sidecar.parallel.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidecar.base.UserException;
import dev.sidecar.parallel.arena.Ratings.Rating;
import dev.sidecar.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatingsTest {
  private static final String FILE = ".sidecar/arena/elo.json";
  private Sandbox project;
  private Ratings ratings;

  @BeforeEach
  void makeProject(@TempDir Path scratch) {
    project = new Sandbox(scratch).committed();
    ratings = new Ratings(project.folders());
  }

  @Test
  void aVoteIsOneMatchAgainstEachLoserAndStaysOutOfGit() throws IOException {
    ratings.vote("a", List.of("b", "c"));
    assertThat(ratings.all())
        .containsExactly(
            new Rating("a", 1231, 2, 0), new Rating("c", 1185, 0, 1), new Rating("b", 1184, 0, 1));
    assertThat(project.read(FILE)).contains("\"totalMatches\" : 2", "\"version\" : 1");
    assertThat(project.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void filesWithAndWithoutAVersionOpenWhole() throws IOException {
    for (String version : List.of("", "\"version\": 1, ")) {
      project.write(
          FILE,
          "{%s\"ratings\": {\"a\": 1400, \"b\": 1000}, \"wins\": {\"a\": 9}, \"losses\": {\"b\": 9}, \"totalMatches\": 9}"
              .formatted(version));
      ratings.vote("b", List.of("a"));
      assertThat(ratings.all())
          .containsExactly(new Rating("a", 1371, 9, 1), new Rating("b", 1029, 1, 9));
    }
  }

  @Test
  void aDamagedOrNewerFileIsLeftAsItIs() {
    for (String content : List.of("{\"ratings\": ", "{\"ratings\": []}", "{\"version\": 2}")) {
      project.write(FILE, content);
      assertThatThrownBy(() -> ratings.vote("a", List.of("b")))
          .isInstanceOf(UserException.class)
          .hasMessageContaining("elo.json");
      assertThat(project.read(FILE)).isEqualTo(content);
    }
  }
}
