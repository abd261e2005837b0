package org.roamkit.lab.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** A simulated participant, who sees only the page. An answer is its position: a category, a rating less 1, or a side. */
final class Person {
    /** Notes the tones that a page plays, and the words that it shows during trials. */
    static final String SENSES = """
            window.tones = [];
            window.words = [];
            const start = OscillatorNode.prototype.start;
            OscillatorNode.prototype.start = function (at) { tones.push(this.frequency.value); start.call(this, at); };
            new MutationObserver((changes) => changes.filter(({ target }) => target.role === "status")
              .forEach(({ addedNodes }) => addedNodes.forEach((node) => words.push(node.data)))
            ).observe(document, { childList: true, subtree: true });""";

    /** From here on, the page's time stands still but for {@link #pass}, on a screen of 50 frames a second. */
    private static final String HOLD_TIME = """
            let now = 0;
            const waiting = [];
            window.requestAnimationFrame = (callback) => waiting.push(callback);
            Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
            const settle = () => new Promise((resolve) => {
              const channel = new MessageChannel();
              channel.port1.onmessage = resolve;
              channel.port2.postMessage(0);
            });
            window.pass = async (ms) => {
              for (const end = now + ms; now < end; ) {
                now += 20;
                waiting.splice(0).forEach((callback) => callback(now));
                await settle();
              }
            };
            undefined""";

    /** The next thing that wants something of the participant, once. */
    private static final String NEXT = """
            () => {
              const main = document.querySelector("main");
              if (!main || main.seen || main.matches("#waiting, #loading, #ready, #trial:not([data-number])")) return null;
              main.seen = true;
              return [main.id, main.dataset.number ?? main.textContent, main.querySelector(".pictures")?.dataset.shown ?? ""];
            }""";

    /** @param shown the positions of the stimuli, or the features of one that was newly drawn */
    record Seen(int number, double[] shown, int answer) {}

    final Page page;
    final List<Seen> seen = new ArrayList<>();
    final List<String> screens = new ArrayList<>();
    private final BrowserTest.Engine engine;
    private IntConsumer hand;
    private boolean usesKeys = true;

    Person(Page page, BrowserTest.Engine engine) {
        this.page = page;
        this.engine = engine;
        hand = at -> page.keyboard().press(keyOf(at));
    }

    private Locator button(int at) {
        return page.locator(".legend > div").nth(at);
    }

    private String keyOf(int at) {
        String cap = (String) page.evaluate(
                "at => document.querySelector('.legend').children[at].querySelector('kbd, b').textContent", at);
        return Map.of("←", "ArrowLeft", "→", "ArrowRight").getOrDefault(cap, cap.toLowerCase(Locale.ROOT));
    }

    Person answering(IntConsumer newHand) {
        hand = newHand;
        return this;
    }

    Person byMouse() {
        usesKeys = false;
        return answering(at -> button(at).click());
    }

    Person byTouch() {
        usesKeys = false;
        return answering(at -> tap(button(at)));
    }

    /** Playwright has no touch screen for Mozilla's own Firefox, so there the page is sent what one would send. */
    void tap(Locator target) {
        if (engine == BrowserTest.Engine.CHROMIUM) {
            target.tap();
        } else {
            target.evaluate(
                    "node => { node.dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'touch', bubbles: true })); node.click(); }");
        }
    }

    /** A key of another layout, which a driver cannot press. */
    void type(String character, String code) {
        page.evaluate(
                "key => { document.body.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true })); }",
                Map.of("key", character, "code", code));
    }

    void await(String condition) {
        page.waitForFunction("() => " + condition, null, new Page.WaitForFunctionOptions().setPollingInterval(10));
    }

    /** Waits for a screen, and returns its words. */
    String read(String id) {
        await("document.querySelector('#" + id + "') !== null");
        return page.textContent("#" + id);
    }

    void choose(String label) {
        page.getByText(label, new Page.GetByTextOptions().setExact(true)).click();
    }

    /** Goes through every screen up to this one, and returns its words. */
    String reach(String id) {
        play(
                _ -> {
                    throw new AssertionError("a trial came before " + id);
                },
                id,
                Integer.MAX_VALUE);
        return read(id);
    }

    Person finish(ToIntFunction<double[]> strategy) {
        return play(strategy, "finished", Integer.MAX_VALUE);
    }

    /** Returns once this trial is answered. */
    Person playThrough(int lastTrial, ToIntFunction<double[]> strategy) {
        return play(strategy, "", lastTrial);
    }

    Person playUntil(String id, ToIntFunction<double[]> strategy) {
        return play(strategy, id, Integer.MAX_VALUE);
    }

    private Person play(ToIntFunction<double[]> strategy, String lastScreen, int lastTrial) {
        while (true) {
            List<?> next =
                    (List<?>) page.waitForFunction(NEXT, null, new Page.WaitForFunctionOptions().setPollingInterval(10))
                            .jsonValue();
            String id = next.getFirst().toString();
            if (id.equals(lastScreen)) {
                page.evaluate("document.querySelector('main').seen = false");
                return this;
            }
            if (id.equals("trial")) {
                double[] shown = Stream.of(next.getLast().toString().split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray();
                seen.add(new Seen(Integer.parseInt(next.get(1).toString()), shown, strategy.applyAsInt(shown)));
                hand.accept(seen.getLast().answer());
                if (seen.getLast().number() >= lastTrial) {
                    return this;
                }
            } else {
                screens.add(id);
                getPast(id, next.get(1).toString());
            }
        }
    }

    private void getPast(String id, String words) {
        switch (id) {
            case "consent" -> choose("I agree to take part");
            case "needs_sound" -> choose(Integer.toString(hearBeeps()));
            case "try_keys", "missed" -> tryEachAnswer();
            case "needs_keyboard", "instructions", "test_instructions", "rest", "paused" -> goOn();
            default -> throw new AssertionError("stuck at " + id + ": " + words);
        }
    }

    int hearBeeps() {
        choose("Play the beeps");
        return (Integer) page.evaluate("tones.splice(0).length");
    }

    void tryEachAnswer() {
        for (int left = page.locator(".legend > div").count(); left > 0; left--) {
            hand.accept((Integer) page.evaluate(
                    "[...document.querySelector('.legend').children].findIndex((each) => each.matches('.wanted'))"));
        }
    }

    void goOn() {
        if (usesKeys) {
            page.keyboard().press("Space");
        } else {
            choose("Continue");
        }
    }

    /** Leaves the screen that waits before a trial, and stops time at that trial's first frame. */
    void beginWithTimeHeld() {
        page.evaluate("() => { if (!window.pass) { " + HOLD_TIME + " } }");
        goOn();
        nextTrial();
    }

    /** Passes the frame that parts two trials. */
    void nextTrial() {
        await("document.querySelector('#trial:not([data-number])') !== null");
        pass(20);
    }

    void pass(int ms) {
        page.evaluate("ms => pass(ms)", ms);
    }

    /** What is on the screen in a trial: "picture" if it is, and any words. */
    String sight() {
        return (String) page.evaluate("""
                ((document.querySelector(".pictures").style.visibility === "visible" ? "picture " : "")
                  + [...document.querySelectorAll("[role=status]")].map((each) => each.textContent).join("")).trim()""");
    }

    /** Whether closing the tab would draw the browser's warning. */
    boolean isWarnedOfLeaving() {
        return (Boolean) page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))");
    }

    void awaitAllSent() {
        await("!Object.keys(localStorage).some((key) => key.includes('/trial/'))");
    }

    void assertNothingIsCutOff() {
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }
}
