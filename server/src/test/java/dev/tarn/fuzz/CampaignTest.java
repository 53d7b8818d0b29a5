package dev.tarn.fuzz;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CampaignTest {
    private final Campaign campaign = new Campaign();

    @Test
    void reportsFaultsAndNotRefusals() {
        assertThatThrownBy(() -> campaign.conduct("planted", List.of(), () -> {
                    failWith("refused", new TarnException(ErrorCode.SYNTAX, "No", ""));
                    failWith("internal", new TarnException(ErrorCode.INTERNAL, "No", ""));
                    failWith("unchecked", new IllegalStateException());
                }))
                .hasMessageContainingAll("internal", "unchecked")
                .hasMessageNotContaining("refused");
    }

    private void failWith(String input, RuntimeException failure) {
        campaign.attempt(input, () -> {
            throw failure;
        });
    }
}
