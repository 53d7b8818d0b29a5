package dev.tarn.query.function;

import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.DocumentFragment;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** XPath 1.0 over XML text. A document can name no other file or address: a DOCTYPE is refused. */
final class XmlFunctions {
    private static final Pattern DECLARATION = Pattern.compile("\\A\\uFEFF?\\s*+<\\?xml\\s[^>]*+>");
    private static final String DEEPEST = "500";

    private XmlFunctions() {}

    static void define(Entries table) {
        table.add(
                        "xpath_string(xml text, path text) text?",
                        "The text of the first node that the XPath selects; NULL if either is empty.")
                .checked((row, call) -> row.text(0).isEmpty() || row.text(1).isEmpty() ? null : select(row, call));
    }

    private static String select(Row row, CallSite call) {
        try {
            return XPathFactory.newDefaultInstance().newXPath().evaluate(row.text(1), parse(row.text(0)));
        } catch (SAXException | IOException malformed) {
            throw call.invalid(0, "is not well-formed XML: " + malformed.getMessage(), "")
                    .because(malformed);
        } catch (XPathExpressionException malformed) {
            throw call.invalid(1, "is '" + row.text(1) + "'", "Write an XPath, such as /order/item[1]/@name.")
                    .because(malformed);
        }
    }

    /** As in Doris, there may be several elements at the top, so they are read inside another. */
    private static Node parse(String xml) throws SAXException, IOException {
        Document document = reader().parse(new InputSource(
                new StringReader("<x>" + DECLARATION.matcher(xml).replaceFirst("") + "</x>")));
        Node wrapper = document.getDocumentElement();
        dropSpacing(wrapper);
        if (document.getElementsByTagName("*").item(1) == null) {
            throw new SAXException("It has no element.");
        }
        DocumentFragment root = document.createDocumentFragment();
        while (wrapper.hasChildNodes()) {
            root.appendChild(wrapper.getFirstChild());
        }
        return root;
    }

    /** Doris keeps neither comments nor the space between elements. */
    private static void dropSpacing(Node parent) {
        Node next;
        for (Node child = parent.getFirstChild(); child != null; child = next) {
            next = child.getNextSibling();
            if (child.getNodeType() == Node.TEXT_NODE && child.getNodeValue().isBlank()) {
                parent.removeChild(child);
            } else {
                dropSpacing(child);
            }
        }
    }

    private static DocumentBuilder reader() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", DEEPEST);
            factory.setIgnoringComments(true);
            DocumentBuilder reader = factory.newDocumentBuilder();
            reader.setErrorHandler(new DefaultHandler());
            return reader;
        } catch (ParserConfigurationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
