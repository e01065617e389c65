// Made-up answers, written in the ways that real models write them.
import type { Passage, Script } from '../stand-in';

/** Prose in which `⟦a|words⟧` cites those words to a.example. */
export function cited(text: string): Script {
  const prose = text.split(/(⟦.*?⟧)/s).map((part): Passage => {
    const [, hosts, words = ''] = /^⟦([\w,.]+)\|(.*)⟧$/s.exec(part) ?? [];
    const sources = hosts
      ?.split(',')
      .map((host) => `https://${host.includes('.') ? host : `${host}.example`}/page`);
    return sources ? { text: words, sources } : { text: part };
  });
  return { prose: prose.filter((passage) => passage.text !== '') };
}

export const WIKIS = cited(`Several tools compete with Notion in 2026, each with a different focus.

### All-in-one workspaces

*   **Alder**
    *   **Overview:** ⟦a|Alder combines documents, tables and automations in one workspace.⟧
    *   **Pricing:** ⟦a|Free; Plus $10/user/month billed annually ($12 monthly); Business $18/user/month.⟧
    *   **Limitations:** ⟦a|It does not offer an offline mode.⟧
*   **Birch Docs**
    *   **Overview:** Known for its speed, ⟦b|Birch Docs is a team wiki with real-time editing⟧. ⟦c|The company raised $40 million in 2024.⟧
    *   **Pricing:** ⟦b|Business costs $8 per user per month, up from $6.⟧

### Local-first apps

*   ⟦d|**Cedar:** An open-source editor that stores notes on the device. Sync costs $4 a month.⟧

### Summary

Teams that need databases tend to pick Alder. Would you like a detailed comparison?`);

export const WIKI_TABLE = cited(`Here is how they compare:

| Tool | Best for | Price (per user/month) | Lead time (days) |
| :--- | :--- | :--- | :--- |
| ⟦a|**Alder** | Databases | $10 | 2⟧ |
| ⟦b|**Birch Docs** | Wikis | $8 | 5⟧ |
`);

export const ONE_MARKER =
  cited(`⟦a|Quorvex makes string inverters in Austria. Its 100 kW model costs €5,200, and delivery takes 6–8 weeks. Halden is a Norwegian maker. It charges €4,700, with a lead time of 14 weeks.⟧

⟦b|For mounting, Nimbral charges €0.11 per watt, while Tessaly quotes €0.09/W.⟧`);

export const QUOTES = cited(`## Vendors and pricing

1.  ⟦a|**Quorvex T9 transformer:** Quoted at $180,000–$220,000 per unit, with lead times of 52 to 60 weeks.⟧
2.  ⟦b|**Halden modules:** Utility-scale modules sell for $0.27/W (down from $0.31/W in 2025). They carry a 25-year warranty and ship in 4 weeks.⟧
3.  ⟦c|**Nimbral trackers:** About $1.2 million for a 10 MW site, supplied by Nimbral Systems.⟧

## Risks

*   ⟦d|**Tariffs:** Imported cells face duties of 50%.⟧ Prices could rise by 12% as a result.`);

export const TERSE = cited(`- ⟦a|**Transformer T1** – Quorvex, $120,000, 40 weeks lead time⟧
- ⟦b|**Transformer T2** – Halden Energy, $135k, lead time: 52 weeks⟧`);

export const GERMAN = cited(`In Bayern gibt es mehrere Anbieter für Mobilkrane.

* ⟦a|**Kranbau Huber:** Ein 50-Tonnen-Kran kostet ca. 1.250,50 € pro Tag. Die Lieferzeit beträgt 3 bis 5 Werktage.⟧
* ⟦b|**Lindner GmbH:** Verlangt 980 € pro Tag und liefert nicht nach Österreich.⟧`);

export const SPANISH = cited(
  `⟦a|Grúas Giralda cobra 450 € al día por una grúa de 30 toneladas.⟧ ⟦b|Elevaciones Triana ofrece una grúa torre por 1.800 € al mes, con un plazo de entrega de 2 semanas.⟧`,
);

export const JAPANESE = cited(`主なメーカーは次のとおりです。

* ⟦a|**山田重機**：価格は300万円で、納期は6週間です。⟧
* ⟦b|**佐藤建機**：レンタルは月額45万円です。海外には発送しません。⟧`);

export const ARABIC = cited(`فيما يلي أبرز الموردين:

* ⟦a|**شركة النور:** يبلغ سعر المولد ٤٥٬٠٠٠ ريال سعودي، ومدة التسليم ٦ أسابيع.⟧
* ⟦b|**مؤسسة الفجر:** تعرض المولد بسعر 12,000 دولار.⟧`);

export const LIFE = cited(`⟦a|Ada Quill was an English engineer.⟧

* ⟦a|**Birth:** She was born on 15 August 1869 in Leeds.⟧
* ⟦b|**Bridge at Calder (c. 1902):** She led its design, though the records are incomplete.⟧
* ⟦b|**Death:** She died in York on May 5, 1941.⟧`);

export const PAPERS =
  cited(`* ⟦a|Okafor et al. (2021) found that spaced practice raised recall by 23% (n = 412, p < .01).⟧
* ⟦b|Lindqvist and Rao (2023) report no effect on transfer, in J. Educ. Psych., vol. 115, pp. 33–51.⟧`);

export const SHELF = cited(`Here is what the page lists:

* ⟦amazon.com|**Zephyr 5 laptop (RTX 4060, 16GB):** ~~$999.99~~ $849.99. In stock.⟧
* ⟦amazon.com|**Zephyr 5 Pro laptop (RTX 4060, 32GB):** Was $1,299, now $1,099 (save $200). Currently out of stock.⟧
* **Corvid V 15 laptop**
    * ⟦amazon.com|Price: $779.00, or $65/mo for 12 months⟧
    * ⟦amazon.com|Availability: In stock⟧
* ⟦amazon.com|**Corvid V 16 laptop:** $879.00 + $19.99 shipping.⟧`);
